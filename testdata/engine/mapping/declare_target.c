// Globals that live on the device.
// options: -- -fopenmp-version=60
#include <stdlib.h>

enum { N = 64 };

#pragma omp begin declare target
double gain = 2, bias, offset, table[N], total, *samples, *history;
static double amplify(double x) { return gain * x; }
static double shift(double x) { return x + bias; } // want: stale-device-read
#pragma omp end declare target

double linked[N], window[N], unmapped_link[N], own;
#pragma omp declare target link(linked, window, unmapped_link)
#pragma omp declare target local(own)

#pragma omp begin declare target
static double look_up(int i) { return linked[i]; }
static double look_up_unmapped(int i) { return unmapped_link[i]; } // want: unmapped-pointer
#pragma omp end declare target

static double initial_value_is_there(void) {
  double y;
#pragma omp target map(from : y)
  y = amplify(1);
  return y;
}

static double set_on_the_host_only(void) {
  double y;
  bias = 1;
#pragma omp target map(from : y)
  y = shift(1);
  return y;
}

static double map_copies_nothing(void) {
  double y;
  for (int i = 0; i < N; i++) table[i] = i;
#pragma omp target map(to : table) map(from : y) // want: stale-device-read
  y = table[3];
  return y;
}

static double updated(void) {
  double y;
  offset = 1;
#pragma omp target update to(offset)
#pragma omp target map(from : y)
  y = offset;
  return y;
}

static double never_comes_back(void) {
#pragma omp target map(tofrom : total) // want: stale-host-read
  total = 1;
  return total;
}

static double global_pointer_attached(void) {
  double y;
  samples = calloc(N, sizeof *samples);
#pragma omp target enter data map(to : samples[0 : N])
#pragma omp target map(from : y)
  y = samples[1];
#pragma omp target exit data map(release : samples[0 : N])
  return y;
}

static void global_pointer_only_updated(void) {
  history = calloc(N, sizeof *history);
#pragma omp target update to(history)
#pragma omp target
  history[0] = 1; // want: unmapped-pointer
}

static double link_is_mapped_on_demand(void) {
  double y;
  linked[1] = 1;
#pragma omp target
  linked[2] = linked[1];
#pragma omp target map(to : linked) map(from : y)
  y = look_up(2);
#pragma omp target map(tofrom : y)
  y += look_up_unmapped(2);
  return y + linked[2];
}

static void link_sections(int from) {
#pragma omp target enter data map(to : window[0 : 16])
#pragma omp target update from(window[4 : 4])
#pragma omp target exit data map(release : window[4 : 4])
#pragma omp target map(tofrom : window[from : 4]) // want: link-offset-section
  window[from] = 1;
#pragma omp target map(tofrom : window[5]) // want: link-offset-section
  window[5] = 1;
}

static double each_device_has_its_own(void) {
  double y;
#pragma omp target
  own = 1;
  own = 2;
#pragma omp target map(from : y)
  y = own;
  return y + own;
}

int main(int argc, char **argv) {
  link_sections(atoi(argv[1]));
  global_pointer_only_updated();
  return initial_value_is_there() + set_on_the_host_only() + map_copies_nothing() + updated() + never_comes_back() +
         global_pointer_attached() + link_is_mapped_on_demand() + each_device_has_its_own();
}
