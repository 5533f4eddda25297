// One function allocates all batches. One of its callers keeps its batch on the device, and the other on the host.
#include <stdlib.h>

struct batch { int n; double *mass; };

static void batch_allocate(struct batch *b, int n) {
  b->n = n;
  b->mass = calloc(n, sizeof(double));
}

void batch_on_device(struct batch *b, int n) {
  batch_allocate(b, n);
#pragma omp target enter data map(to: b->mass[:n])
}

void batch_on_host(struct batch *b, int n) {
  batch_allocate(b, n);
  for (int i = 0; i < n; i++)
    b->mass[i] = 1;
}

double device_mass(struct batch *b) {
  double *mass = b->mass, sum = 0;
  int n = b->n;
#pragma omp target teams distribute parallel for reduction(+: sum)
  for (int i = 0; i < n; i++)
    sum += mass[i];
  return sum;
}

double mass_of_both(struct batch *gpu, struct batch *cpu, int n) {
  batch_on_device(gpu, n);
  batch_on_host(cpu, n);
  return device_mass(gpu) + cpu->mass[0];
}
