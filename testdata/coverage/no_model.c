// remedy: no_model.toml
#include <sys/shm.h>

int main(int argc, char **argv) {
  double *a = shmat(argc, 0, 0); // place: call
#pragma omp target map(from: a[0:8]) // kernel: no-model at=call storage=a function=shmat
  for (int i = 0; i < 8; i++) a[i] = i;
}
