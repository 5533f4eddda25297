// A helper that takes any object sends the member.
#include <stdlib.h>

struct model { int n; double step, *u; };

static void send(void *object, size_t size) {
  char *bytes = object;
#pragma omp target update to(bytes[:size])
}

struct model *model_new(int n) {
  struct model *m = calloc(1, sizeof *m);
  m->n = n;
  m->u = calloc(n, sizeof(double));
#pragma omp target enter data map(to: m[:1], m->u[:n])
  return m;
}

void model_set_step(struct model *m, double step) {
  m->step = step;
  send(m, sizeof *m);
}

void model_advance(struct model *m) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < m->n; i++)
    m->u[i] += m->step;
}
