#ifndef ROD_H
#define ROD_H

// The temperatures along a rod live on the device between rod_upload and rod_release.
void rod_upload(double *heat, double *next, int n);
void rod_step(double *heat, double *next, int n);
void rod_download(double *heat, int n);
void rod_release(double *heat, double *next, int n);

#endif
