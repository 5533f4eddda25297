// unsafe: map(to: in[0:n])
float sum_of(float *in, int n) {
  float sum = 0;
#pragma omp target teams loop map(tofrom: in[0:n]) reduction(+: sum) // want: needless-transfer
  for (int i = 0; i < n; i++) {
    sum += in[i];
#ifdef DECAY
    in[i] /= 2;
#endif
  }
  return sum;
}
