// no fix
int main(void) {
  int x[1], y;
#pragma omp target data map(alloc: x)
  {
    x[0] = 1;
#pragma omp target map(from: y)
    y = x[0]; // want: uninit-device-read
  }
  return y;
}
