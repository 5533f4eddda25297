// A member that is a reference is mapped with what it refers to.
struct view { int count; int &total; };

int both_mapped(view v) {
#pragma omp target map(tofrom: v.count, v.total)
  v.total += v.count;
  return v.total;
}

int reference_left_out(view v) {
  int sum;
#pragma omp target map(to: v.count) map(from: sum) // want: access-outside-section error
  sum = v.count + v.total;
  return sum;
}
