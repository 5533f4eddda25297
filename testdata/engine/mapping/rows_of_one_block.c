// Each pass attaches another row of one block, which is no repeated map of the same storage.
static int block[10 * 64], *rows[10];

int main(void) {
  for (int i = 0; i < 10; i++) rows[i] = &block[i * 64];
#pragma omp target enter data map(to : block) // want: missing-exit-data note
#pragma omp target enter data map(alloc : rows) // want: missing-exit-data note
  for (int i = 0; i < 10; i++) {
#pragma omp target enter data map(alloc : rows[i][0 : 64]) // want: missing-exit-data note
  }
  return 0;
}
