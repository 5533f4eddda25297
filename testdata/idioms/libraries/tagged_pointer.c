// A tag says what an untyped pointer leads to. Only the dense format lives on a device.
#include <stdlib.h>

enum format { Dense, Banded };
struct dense { enum format format; int n; double *values; };
struct banded { enum format format; int n; double *bands; };

void *matrix_new(enum format format, int n) {
  if (format == Banded) {
    struct banded *b = malloc(sizeof *b);
    *b = (struct banded){format, n, calloc(n, sizeof(double))};
    return b;
  }
  struct dense *d = malloc(sizeof *d);
  *d = (struct dense){format, n, calloc(n, sizeof(double))};
#pragma omp target enter data map(to: d->values[:n])
  return d;
}

static double dense_first(struct dense *d) {
#pragma omp target update from(d->values[:d->n])
  return d->values[0];
}

static double banded_first(struct banded *b) { return b->bands[0]; }

double matrix_first(void *m) { return *(enum format *)m == Dense ? dense_first(m) : banded_first(m); }

void dense_shift(struct dense *d) {
  double *values = d->values;
  int n = d->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    values[i] += 1;
}

void matrix_free(void *m) {
  if (*(enum format *)m == Dense) {
    struct dense *d = m;
#pragma omp target exit data map(delete: d->values[:d->n])
    free(d->values);
  } else {
    free(((struct banded *)m)->bands);
  }
  free(m);
}
