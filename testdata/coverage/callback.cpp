// A kernel that ran once in sight is not checked for the runs that code out of sight may start.
#include <functional>
#include <thread>

struct Job {
  void (*run)(double *);
};
void run_later(void (*)(double *), double *);
void submit(Job *);

static void by_closure(double *p) {
#pragma omp target map(p[0:8]) // kernel: checked
  p[0] = 1;
}

static void by_thread(double *p) {
#pragma omp target map(p[0:8]) // kernel: checked
  p[0] = 1;
}

static void by_argument(double *p) {
#pragma omp target map(p[0:8]) // kernel: partly no-body at=later function=run_later
  p[0] = 1;
}

static void by_member(double *p) {
#pragma omp target map(p[0:8]) // kernel: partly no-body at=submit function=submit
  p[0] = 1;
}

static void in_sight(double *p) {
#pragma omp target map(p[0:8]) // kernel: checked
  p[0] = 1;
}

int main() {
  double a[8], b[8], c[8];
  by_closure(a);
  by_thread(a);
  by_argument(a);
  by_member(a);
  void (*known)(double *) = in_sight;
  known(a);

  run_later(by_argument, b); // place: later
  Job job{by_member};
  submit(&job); // place: submit
  std::thread(by_thread, c).join();
  std::function<void()> wrapped = [&] { by_closure(c); };
  wrapped();
}
