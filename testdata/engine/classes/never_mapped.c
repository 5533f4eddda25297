// One directive maps a struct's arrays and leaves one out. The struct is the caller's.
struct mesh { int n; double *x, *y, *weight, *label; };

void mesh_upload(struct mesh *m) {
#pragma omp target enter data map(to: m->x[:m->n], m->y[:m->n])
}

double mesh_moment(struct mesh *m) {
  double *x = m->x, *y = m->y, *weight = m->weight, sum = 0;
  int n = m->n;
#pragma omp target teams distribute parallel for reduction(+: sum)
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i] * weight[i]; // want: unmapped-pointer warning
  return sum;
}

// Only the host uses this one, so it need not be mapped.
double mesh_label(struct mesh *m, int i) { return m->label[i]; }
