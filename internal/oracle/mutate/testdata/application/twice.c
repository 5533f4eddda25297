#include <transfer.h>

void twice(int *value) {
#pragma omp target data map(to : value[0 : 1])
  {
#pragma omp target
    *value *= 2;
    fetch(value);
  }
}
