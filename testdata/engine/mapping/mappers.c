// A mapper expands to maps, whose types combine with the clause's.
#include <stdlib.h>

typedef struct {
  int n;
  float *in, *out;
} Pipe;

#pragma omp declare mapper(inputs : Pipe p) map(to : p.n, p.out, p.in[0 : p.n])
#pragma omp declare mapper(in_and_out : Pipe p) map(to : p.in[0 : p.n]) map(from : p.out[0 : p.n])
#pragma omp declare mapper(Pipe p) map(p, p.in[0 : p.n], p.out[0 : p.n])
#pragma omp declare mapper(one_way : Pipe p) map(to : p, p.in[0 : p.n], p.out[0 : p.n])
#pragma omp declare mapper(too_long : Pipe p) map(p, p.in[0 : p.n + 1]) // want: section-out-of-bounds

static Pipe make(int n) { return (Pipe){n, calloc(n, sizeof(float)), calloc(n, sizeof(float))}; }

float default_mapper(int n) {
  Pipe p = make(n);
#pragma omp target
  for (int i = 0; i < p.n; i++) p.out[i] = p.in[i];
  return p.out[0];
}

float clause_says_to(int n) {
  Pipe p = make(n);
#pragma omp target map(to : p) // want: stale-host-read
  for (int i = 0; i < p.n; i++) p.out[i] = p.in[i];
  return p.out[0];
}

void mapper_leaves_a_member_out(int n) {
  Pipe p = make(n);
#pragma omp target map(mapper(inputs), tofrom : p)
  for (int i = 0; i < p.n; i++) p.out[i] = p.in[i]; // want: unmapped-pointer
}

float mapper_says_to(int n) {
  Pipe p = make(n);
#pragma omp target map(mapper(one_way), tofrom : p) // want: stale-host-read
  for (int i = 0; i < p.n; i++) p.out[i] = p.in[i];
  return p.out[0];
}

void mapper_overruns(int n) {
  Pipe p = make(n);
#pragma omp target map(mapper(too_long), tofrom : p)
  p.in[0] = 1;
}

float update_goes_through_the_mapper(int n) {
  Pipe p = make(n);
#pragma omp target enter data map(to : p)
  p.in[0] = 1;
#pragma omp target update to(p)
#pragma omp target
  p.out[0] = p.in[0];
#pragma omp target exit data map(from : p)
  float first = p.out[0];
  free(p.in);
  free(p.out);
  return first;
}

float update_skips_what_goes_the_other_way(int n) {
  Pipe p = make(n);
  float kept;
#pragma omp target data map(mapper(in_and_out), tofrom : p)
  {
    p.out[0] = 1;
#pragma omp target update to(mapper(in_and_out) : p)
    kept = p.out[0];
  }
  return kept;
}

float array_of_mapped_structs(int n) {
  Pipe all[2] = {make(n), make(n)};
#pragma omp target map(tofrom : all[0 : 2])
  for (int k = 0; k < 2; k++) all[k].out[0] = all[k].in[0];
  return all[1].out[0];
}

typedef struct {
  int stage;
  Pipe first, second;
} Chain;

float members_bring_their_mappers(int n) {
  Chain c = {0, make(n), make(n)};
#pragma omp target
  for (int i = 0; i < n; i++) c.second.out[i] = c.first.in[i];
  return c.second.out[0];
}

float members_take_the_clauses_type(int n) {
  Chain c = {0, make(n), make(n)};
#pragma omp target map(to : c) // want: stale-host-read
  for (int i = 0; i < n; i++) c.second.out[i] = c.first.in[i];
  return c.second.out[0];
}
