// A solver in the usual layers: set-up, steps and tear-down in functions of their own.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct mesh {
  int nx, ny;
  double *u, *next, *source, *flux;
};

static struct mesh *mesh_create(int nx, int ny) {
  struct mesh *m = malloc(sizeof *m);
  if (!m) exit(1);
  m->nx = nx;
  m->ny = ny;
  size_t cells = (size_t)nx * ny;
  m->u = calloc(cells, sizeof(double));
  m->next = calloc(cells, sizeof(double));
  m->source = calloc(cells, sizeof(double));
  m->flux = malloc(cells * sizeof(double));
  return m;
}

static void mesh_upload(struct mesh *m) {
  int cells = m->nx * m->ny;
#pragma omp target enter data map(to : m[0 : 1])
#pragma omp target enter data map(to : m->u[0 : cells], m->next[0 : cells], m->source[0 : cells])
#pragma omp target enter data map(alloc : m->flux[0 : cells]) // want: uninit-device-read
}

static void mesh_destroy(struct mesh *m) {
  int cells = m->nx * m->ny;
#pragma omp target exit data map(delete : m->u[0 : cells], m->next[0 : cells], m->flux[0 : cells])
#pragma omp target exit data map(delete : m[0 : 1])
  free(m->u);
  free(m->next);
  free(m->source); // want: free-while-mapped
  free(m->flux);
  free(m);
}

static void heat(struct mesh *m, int step) {
  for (int i = 0; i < m->nx * m->ny; i++) m->source[i] = sin(step + i);
}

static double sweep(struct mesh *m) {
  int nx = m->nx, ny = m->ny;
  double *u = m->u, *next = m->next, *source = m->source, *flux = m->flux, change = 0;
#pragma omp target teams distribute parallel for collapse(2) reduction(max : change)
  for (int y = 1; y < ny - 1; y++)
    for (int x = 1; x < nx - 1; x++) {
      int at = y * nx + x;
      next[at] = 0.25 * (u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx]) + source[at]; // want: stale-device-read
      flux[at] += next[at] - u[at];
      change = fmax(change, fabs(next[at] - u[at]));
    }
  m->u = next;
  m->next = u;
  return change;
}

static void save(const struct mesh *m, FILE *out) {
  fwrite(m->u, sizeof(double), m->nx * m->ny, out); // want: stale-host-read
}

int main(int argc, char **argv) {
  struct mesh *m = mesh_create(argc > 1 ? atoi(argv[1]) : 128, argc > 2 ? atoi(argv[2]) : 128);
  mesh_upload(m);
  for (int step = 0; step < 1000; step++) {
    heat(m, step);
    if (sweep(m) < 1e-6) break;
    if (step % 100 == 0) save(m, stdout);
  }
  mesh_destroy(m);
}
