void upload(double *field, int n);
void download(double *field, int n);
void release(double *field, int n);
void relax(double *field, int n);
