// unsafe: #pragma omp target update
void upload(int *x) {
#pragma target update to(x[0:1]) // want: ignored-directive
}
