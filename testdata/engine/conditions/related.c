// Tests that share an input agree where that can be worked out, and give a note where it cannot.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 1000
#define BEGIN double *a = calloc(N, sizeof *a); _Pragma("omp target enter data map(to: a[0:N])")
#define KERNEL _Pragma("omp target") for (int i = 0; i < N; i++) a[i] += 1
#define FETCH { _Pragma("omp target update from(a[0:N])") }
#define END _Pragma("omp target exit data map(delete: a[0:N])") free(a)

void show(double);
int wants_output(int step), is_checkpoint(int step);
struct config;
int config_is_verbose(struct config *);
const char *config_backend(const struct config *);

void two_literals(const char *mode) {
  BEGIN;
  if (!strcmp(mode, "gpu")) KERNEL;
  if (strcmp("cpu", mode) == 0) show(a[0]);
  END;
}

void other_literal_proves_nothing(const char *mode) {
  BEGIN;
  KERNEL;
  if (!strcmp(mode, "gpu")) FETCH;
  if (strcmp(mode, "none") != 0) show(a[0]); // want: stale-host-read warning
  END;
}

void text_changes_between(char *mode) {
  BEGIN;
  KERNEL;
  if (!strcmp(mode, "gpu")) FETCH;
  scanf("%7s", mode);
  if (!strcmp(mode, "gpu")) show(a[0]); // want: stale-host-read note
  END;
}

void prefix_and_whole(const char *mode) {
  BEGIN;
  KERNEL;
  if (!strncmp(mode, "plot", 4)) FETCH;
  if (!strcmp(mode, "plot-all")) show(a[0]); // want: stale-host-read note
  END;
}

void environment(void) {
  BEGIN;
  KERNEL;
  if (getenv("PLOT") && atoi(getenv("PLOT")) > 0) FETCH;
  if (getenv("PLOT") != NULL && atoi(getenv("PLOT")) >= 2) show(a[0]);
  END;
}

void two_variables_of_the_environment(void) {
  BEGIN;
  KERNEL;
  if (getenv("PLOT")) FETCH;
  if (getenv("CHECK")) show(a[0]); // want: stale-host-read warning
  END;
}

void masks(unsigned flags) {
  BEGIN;
  KERNEL;
  if (flags & 0x50) FETCH;
  if ((flags & 0x11) == 0x11 || flags & 0x40) show(a[0]);
  END;
}

void mask_leaves_a_bit_out(unsigned flags) {
  BEGIN;
  KERNEL;
  if (flags & 0x50) FETCH;
  if (flags & 0x30) show(a[0]); // want: stale-host-read warning
  END;
}

void shifted_bit(unsigned flags) {
  BEGIN;
  KERNEL;
  if (flags & 12) FETCH;
  if (flags >> 3 & 1) show(a[0]);
  END;
}

void remainders(int step, int every) {
  BEGIN;
  KERNEL;
  if (step % every == 0) FETCH;
  if (step % (5 * every) == 0) show(a[0]);
  END;
}

void remainders_other_than_zero(int step) {
  BEGIN;
  KERNEL;
  if (step % 5 == 4) FETCH;
  if (step % 10 == 9 || (step + 1) % 20 == 0) show(a[0]);
  END;
}

void remainders_in_a_loop(int steps) {
  BEGIN;
  for (int step = 1; step <= steps; step++) {
    KERNEL;
    if (step % 2 == 0) FETCH;
    if (step % 10 == 0) show(a[0]);
  }
  END;
}

void no_multiple(int step) {
  BEGIN;
  KERNEL;
  if (step % 4 == 0) FETCH;
  if (step % 10 == 0) show(a[0]); // want: stale-host-read warning
  END;
}

void two_questions_of_one_number(int step) {
  BEGIN;
  KERNEL;
  if (wants_output(step)) FETCH;
  if (is_checkpoint(step)) show(a[0]); // want: stale-host-read note
  END;
}

void getter_that_may_write(struct config *c) {
  BEGIN;
  KERNEL;
  if (config_is_verbose(c)) FETCH;
  if (config_is_verbose(c)) show(a[0]); // want: stale-host-read note
  END;
}

void getter_of_text(const struct config *c) {
  BEGIN;
  KERNEL;
  if (!strcmp(config_backend(c), "host")) FETCH;
  if (!strcmp(config_backend(c), "host")) show(a[0]);
  END;
}

void chain_of_comparisons(int low, int middle, int high) {
  BEGIN;
  KERNEL;
  if (low < high) FETCH;
  if (low < middle && middle < high) show(a[0]); // want: stale-host-read note
  END;
}

void tolerance(double error) {
  BEGIN;
  KERNEL;
  if (error < 1e-3) FETCH;
  if (error < 1e-6) show(a[0]); // want: stale-host-read note
  END;
}

void earlier_test_is_no_excuse(int step) {
  if (is_checkpoint(step)) return;
  BEGIN;
  KERNEL;
  if (wants_output(step)) show(a[0]); // want: stale-host-read error
  END;
}

void atomic_flag_is_followed(void) {
  atomic_int newer = 0;
  int count = 0;
  BEGIN;
  KERNEL;
  atomic_store(&newer, 1);
  __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
  if (atomic_exchange(&newer, 0) && __atomic_load_n(&count, __ATOMIC_RELAXED) == 1) FETCH;
  show(a[0]);
  KERNEL;
  if (atomic_load(&newer)) FETCH;
  show(a[1]); // want: stale-host-read error
  END;
}

void mapped_under_a_related_test(unsigned flags) {
  double *a = calloc(N, sizeof *a);
  if (flags & 6) {
#pragma omp target enter data map(to: a[0:N])
  }
  if (flags & 2) KERNEL;
  if (flags & 2 || flags & 4) {
#pragma omp target exit data map(from: a[0:N])
  }
  free(a);
}

void caller_exits_first(int mode) {
  if (mode != 1 && mode != 2) exit(1);
  BEGIN;
  KERNEL;
  if (mode == 1) FETCH;
  if (mode != 2) show(a[0]);
  END;
}
