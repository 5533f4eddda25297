// safe: #pragma omp target exit data map(release: x) ⏎ }
void stage(void) {
  int x[2] = {1, 2};
#pragma omp target enter data map(to: x)
} // want: free-while-mapped warning
