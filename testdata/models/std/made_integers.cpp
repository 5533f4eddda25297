// make_shared and make_unique give an integer its value, so a flag that is kept there decides a test.
#include <memory>

static void send_if(bool is_mapped, double *a) {
  if (is_mapped) {
#pragma omp target update to(a[0:8])
  }
}

void flags_that_are_clear() {
  double a[8] = {0};
  const int zero = 0;
  send_if(*std::make_shared<bool>(false), a);
  send_if(*std::make_shared<long>(zero), a);
  send_if(*std::make_shared<int>(), a);
  send_if(*std::make_unique<bool>(false), a);
  send_if(*std::make_unique<int>(), a);
}

void shared_flag_that_is_set() {
  double a[8] = {0};
  auto is_mapped = std::make_shared<bool>(true);
  if (*is_mapped) {
#pragma omp target update to(a) // want: not-mapped
  }
}

void unique_flag_that_is_set() {
  double a[8] = {0};
  auto is_mapped = std::make_unique<int>(1);
  if (*is_mapped) {
#pragma omp target update to(a) // want: not-mapped
  }
}
