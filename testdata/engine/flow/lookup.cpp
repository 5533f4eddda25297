// Two look-ups in a container give pointers that may or may not be the same.
#include <map>

int main() {
  std::map<int, double *> blocks{{0, new double[8]()}};
  double *first = blocks[0];
#pragma omp target enter data map(to: first[0:8])
  double *again = blocks[0];
#pragma omp target exit data map(from: again[0:8])
}
