#include "faults.h"

void use(int, int);

int above(void) {
  STALE_X;
  // omplint: ignore stale-host-read -- above
  return x[0];
}

int beside(void) {
  STALE_X;
  return x[0]; // omplint: ignore stale-host-read -- beside
}

int further_above(void) {
  STALE_X;
  // omplint: ignore stale-host-read -- further above
  // Another comment.

  return x[0];
}

int block_before(void) {
  STALE_X;
  /* omplint: ignore stale-host-read -- block before */ return x[0];
}

int block_of_lines(void) {
  STALE_X;
  /* omplint: ignore stale-host-read -- block
   * of lines */
  return x[0];
}

int documentation(void) {
  STALE_X;
  return x[0]; ///< omplint: ignore stale-host-read -- documentation
}

int colon(void) {
  STALE_X;
  return x[0]; //omplint:ignore stale-host-read: colon
}

int dash(void) {
  STALE_X;
  return x[0]; // omplint: ignore stale-host-read — dash
}

int wrapped(void) {
  STALE_X;
  // omplint: ignore stale-host-read --
  // wrapped
  return x[0];
}

void open_call(void) {
  STALE_X;
  // omplint: ignore stale-host-read -- open call
  use(0,
      x[0]);
}

void directives(void) {
  int a[1] = {0}, b[1] = {0}, c[1] = {0};
#pragma omp target data map(to : a[0 : 2]) // omplint: ignore section-out-of-bounds -- beside a directive
  {}
  // omplint: ignore section-out-of-bounds -- continued directive
#pragma omp target data \
    map(to : b[0 : 2])
  {}
  // omplint: ignore section-out-of-bounds, not-mapped -- two rules
#pragma omp target data map(to : c[0 : 2]) map(present, to : a)
  {}
}

void stacked(void) {
  int a[1] = {0}, b[1] = {0};
  // omplint: ignore section-out-of-bounds -- stacked first
  // omplint: ignore not-mapped -- stacked second
#pragma omp target data map(to : a[0 : 2]) map(present, to : b)
  {}
}

int quick_fix(void) {
  STALE_X;
  // omplint: ignore stale-host-read -- TODO: say why
  return x[0];
}
