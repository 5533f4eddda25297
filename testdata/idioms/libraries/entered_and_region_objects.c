// One object of a type is entered, and a region brings another back.
struct record { int count; double values[64]; double *extra; };

int copy_on_device(void *first, void *second) {
  struct record *from = first, *to = second;
#pragma omp target enter data map(to: from[:1])
#pragma omp target map(from: to[:1])
  to->count = from->count;
  int same = to->count == from->count;
#pragma omp target exit data map(delete: from[:1])
  return same;
}
