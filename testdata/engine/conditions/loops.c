// Loops over a switch, loops that may be empty, and bounds that are clamped.
#include <mpi.h>
#include <stdlib.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
void show(double);
enum stage { LAUNCH, WAIT, SHOW, DONE };

void stages_repeat(void) {
  double *a = calloc(100, sizeof *a);
  int rounds = 0;
  for (enum stage stage = LAUNCH; stage != DONE;) {
    switch (stage) {
    case LAUNCH:
#pragma omp target nowait map(tofrom: a[0:100])
      a[0] += 1;
      stage = WAIT;
      break;
    case WAIT: {
#pragma omp taskwait
      stage = SHOW;
      break;
    }
    default:
      show(a[0]);
      stage = ++rounds < 50 ? LAUNCH : DONE;
    }
  }
  free(a);
}

void stage_skips_the_wait(void) {
  double *a = calloc(100, sizeof *a);
  for (enum stage stage = LAUNCH; stage != DONE;) {
    switch (stage) {
    case LAUNCH:
#pragma omp target nowait map(tofrom: a[0:100])
      a[0] += 1;
      stage = SHOW;
      break;
    case WAIT: {
#pragma omp taskwait
      stage = DONE;
      break;
    }
    default:
      show(a[0]); // want: async-host-access error
      stage = WAIT;
    }
  }
  free(a);
}

void counted_stages(void) {
  double *a = calloc(100, sizeof *a);
  for (int stage = 0; stage < 10; stage++) {
    switch (stage) {
    case 0:
#pragma omp target nowait map(tofrom: a[0:100])
      a[0] += 1;
      break;
    case 6: {
#pragma omp taskwait
      break;
    }
    case 7:
      show(a[0]);
    }
  }
  free(a);
}

void count_is_known_to_be_positive(int count) {
  int header = 1;
  MPI_Request request;
  if (count < 1) return;
  MPI_Isend(&header, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
  for (int p = 0; p < count; p++) MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void freed_after_a_loop_that_may_be_empty(int count) {
  int *header = calloc(1, sizeof *header);
  MPI_Request request;
  MPI_Isend(header, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
  for (int p = 0; p < count; p++) MPI_Wait(&request, MPI_STATUS_IGNORE);
  free(header); // want: async-use-after-free warning
}

void clamped_block(int n, int first) {
  double *a = calloc(n, sizeof *a);
  int end = MIN(first + 64, n);
#pragma omp target map(tofrom: a[0:n])
  for (int i = MAX(first - 1, 0); i < end; i++) a[i] = 1;
  free(a);
}

void clamped_too_late(int n) {
  double *a = calloc(2 * n, sizeof *a);
  int end = MIN(2 * n, n + 1);
#pragma omp target map(tofrom: a[0:n]) // want: access-outside-section error
  for (int i = 0; i < end; i++) a[i] = 1;
  free(a);
}
