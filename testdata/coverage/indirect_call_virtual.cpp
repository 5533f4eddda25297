// remedy: -DFIXED
struct Filter {
  virtual void apply(double *a) = 0;
};

Filter *chosen();
#ifdef FIXED
struct Clear : Filter {
  void apply(double *a) override { a[0] = 0; }
};
Filter *chosen() { return new Clear; }
#endif

int main() {
  double a[8] = {};
  chosen()->apply(a); // place: call
#pragma omp target map(a) // kernel: indirect-call at=call storage=a function=Filter::apply
  a[0] = 1;
}
