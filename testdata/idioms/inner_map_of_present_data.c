// The inner alloc finds the data present, with the values that the outer map copied.
int twice(void) {
  int in[256], out[256];
  for (int i = 0; i < 256; i++) in[i] = i;
#pragma omp target data map(to : in) map(from : out)
  {
#pragma omp target teams distribute map(alloc : in[0 : 256], out[0 : 256])
    for (int i = 0; i < 256; i++) out[i] = 2 * in[i];
  }
  return out[255];
}
