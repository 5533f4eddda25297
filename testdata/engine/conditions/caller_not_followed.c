// main has tested the argument, but reaches the function only through one that is out of sight.
#include <stdlib.h>
void run_timed(double (*work)(int), int argument);

static double step(int dry_run) {
  double a[8] = {0}, seen;
#pragma omp target data map(to: a)
  {
#pragma omp target
    a[0] = 1;
    if (!dry_run) {
#pragma omp target update from(a)
    }
    seen = a[0]; // want: stale-host-read note
  }
  return seen;
}

int main(int argc, char **argv) {
  const int dry_run = atoi(argv[1]);
  if (dry_run) exit(1);
  run_timed(step, dry_run);
}
