// With an indirect clause the device translates the host's address of a function.
static int twice(int v) { return 2 * v; }
#pragma omp declare target enter(twice) indirect

int main(void) {
  int v = 1, (*f)(int) = twice;
#pragma omp target map(tofrom: v) firstprivate(f)
  v = f(v);
  return v;
}
