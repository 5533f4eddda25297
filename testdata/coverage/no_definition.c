// remedy: -DFIXED
extern double table[8]; // place: declaration
#ifdef FIXED
double table[8];
#endif

int main(void) {
#pragma omp target map(table) // kernel: no-definition at=declaration storage=table
  table[0] = 1;
}
