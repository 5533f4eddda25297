// An assertion reads its operands, and leaves them known.
#include "checks.h"

void compared() {
  double a[8] = {};
#pragma omp target data map(tofrom : a)
  {
#pragma omp target
    a[3] = 6;
    CHECK(a[3] == 6.0); // want: stale-host-read
  }
}

void compared_roughly() {
  double a[8] = {};
#pragma omp target data map(tofrom : a)
  {
#pragma omp target
    a[3] = 6;
    CHECK(a[3] == checks::Near(6)); // want: stale-host-read
  }
}

struct Even {
  friend bool operator==(const int &n, Even) { return n % 2 == 0; } // want: stale-host-read
};

void compared_by_the_user() {
  int a[8] = {};
#pragma omp target data map(tofrom : a)
  {
#pragma omp target
    a[3] = 6;
    CHECK(a[3] == Even());
  }
}

double known_afterwards() {
  double a[8] = {};
  CHECK(a[3] == 0.0);
#pragma omp target map(to : a) // want: stale-host-read
  a[3] = 6;
  return a[3];
}

void fetched() {
  double a[8] = {};
#pragma omp target map(tofrom : a)
  a[3] = 6;
  CHECK(a[3] == 6.0);
  CHECK(a[3] == checks::Near(6));
}
