// A dynamic_cast to a reference leads to the same object.
struct Named { virtual ~Named() {} };
struct Base { virtual ~Base() {} long tag = 0; };
struct Field : Named, Base { double u[8] = {}; };

double not_fetched() {
  Field field;
  Base &base = field;
  double *p = dynamic_cast<Field &>(base).u;
#pragma omp target map(to : p[0 : 8]) // want: stale-host-read
  p[7] = 1;
  return field.u[7];
}

double fetched() {
  Field field;
  Base &base = field;
  double *p = dynamic_cast<Field &>(base).u;
#pragma omp target map(tofrom : p[0 : 8])
  p[7] = 1;
  return field.u[7];
}

struct Roomy { virtual ~Roomy() {} int n = 100; };
struct Exact { virtual ~Exact() {} int n = 8; };
struct Both : Roomy, Exact {};

void cast_to_another_base() {
  Both both;
  Roomy &first = both;
  double a[8] = {};
  int n = dynamic_cast<Exact &>(first).n;
#pragma omp target map(tofrom : a[0 : n])
  a[0] = 1;
}
