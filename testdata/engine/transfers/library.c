// With no caller in sight, only what one kernel shows by itself is proved.
#include <stdlib.h>

void input_copied_back(float *in, float *out, int n) {
#pragma omp target teams loop map(tofrom: in[0:n]) map(tofrom: out[0:n]) // want: needless-transfer note
  for (int i = 0; i < n; i++)
    out[i] = in[i];
}

void required_to_be_present(float *in, float *out, int n) {
#pragma omp target teams loop map(present, tofrom: in[0:n]) map(from: out[0:n])
  for (int i = 0; i < n; i++)
    out[i] = in[i];
}

// The write through 'alias' may be one to 'in'.
void may_be_written_by_another_name(float *in, float *alias, int n) {
#pragma omp target teams loop map(tofrom: in[0:n])
  for (int i = 0; i < n; i++)
    alias[i] = in[i] + 1;
}

void may_be_present_already(const float *table, float *state, int n, int steps) {
  for (int step = 0; step < steps; step++)
#pragma omp target teams loop map(to: table[0:n]) map(tofrom: state[0:n])
    for (int i = 0; i < n; i++)
      state[i] += table[i];
}

float *returned(int n) {
  float *a = malloc(n * sizeof *a);
#pragma omp target teams loop map(from: a[0:n])
  for (int i = 0; i < n; i++)
    a[i] = i;
  return a;
}
