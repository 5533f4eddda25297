// no fix
#define OFFLOAD _Pragma("omp target map(from: sum)")
int main(void) {
  int sum = 1;
  OFFLOAD // want: uninit-device-read
  sum += 2;
  return sum;
}
