// safe: map(tofrom: sum)
int main(void) {
  int sum = 1;
#pragma omp target map(from: sum) // want: uninit-device-read
  sum += 2;
  return sum;
}
