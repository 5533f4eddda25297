// unsafe: map(tofrom: sum) map(to: run.dt) ⏎
struct run { double dt, history[20000]; };

double first_step(void) {
  struct run run = {0.5};
  double sum = 0;
#pragma omp target map(tofrom: sum) // want: needless-transfer
  sum += run.dt;
  return sum;
}
