// Declares x, and leaves the host's copy of it out of date.
#define STALE_X                                                                \
  static int x[1];                                                             \
  _Pragma("omp target enter data map(to : x)") _Pragma("omp target") x[0] = 1
