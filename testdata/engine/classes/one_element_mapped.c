// The colon is missing, so one element is mapped, and a kernel in another function uses all.
#include <stdlib.h>

struct signal { int n; float *samples; };

void signal_init(struct signal *s, int n) {
  s->n = n;
  s->samples = calloc(n, sizeof(float));
  // want-next: access-outside-section warning
#pragma omp target enter data map(to: s->samples[0])
}

void signal_gain(struct signal *s, float gain) {
  float *samples = s->samples;
  int n = s->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    samples[i] *= gain;
}
