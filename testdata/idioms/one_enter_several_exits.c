// Each way out has its own exit data, and no path runs two.
int check(int divisor) {
  int wrong[4] = {0};
#pragma omp target enter data map(alloc : wrong[0 : 4])
  for (int d = 1; d < divisor; d++) {
    wrong[0] = 0;
#pragma omp target update to(wrong[0 : 4])
#pragma omp target
    wrong[0] = divisor % d == 7;
#pragma omp target update from(wrong[0 : 4])
    if (wrong[0]) {
#pragma omp target exit data map(delete : wrong[0 : 4])
      return 1;
    }
  }
#pragma omp target exit data map(delete : wrong[0 : 4])
  return 0;
}
