// Copies are the user's job: the library has functions that do nothing else.
#include <stdlib.h>

struct image { int n; float *pixels; };

void image_init(struct image *m, int n) {
  m->n = n;
  m->pixels = calloc(n, sizeof(float));
#pragma omp target enter data map(to: m->pixels[:n])
}

void image_fetch(struct image *m) {
#pragma omp target update from(m->pixels[:m->n])
}

void image_send(struct image *m) {
#pragma omp target update to(m->pixels[:m->n])
}

// Call image_fetch first.
float image_get(const struct image *m, int i) { return m->pixels[i]; }

// Call image_send afterwards.
void image_set(struct image *m, int i, float value) { m->pixels[i] = value; }

float image_corner(struct image *m) {
  image_fetch(m);
  return m->pixels[0];
}

void image_set_corner(struct image *m, float value) {
  m->pixels[0] = value;
  image_send(m);
}

void image_invert(struct image *m) {
  float *pixels = m->pixels;
  int n = m->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    pixels[i] = 1 - pixels[i];
}
