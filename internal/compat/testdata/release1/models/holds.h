// HOLDS yields section-out-of-bounds only if the condition is known to be true.
#define PRAGMA(text) _Pragma(#text)
#define HOLDS(condition)                                                       \
  do {                                                                         \
    char probe[1] = {0};                                                       \
    long length = 1 + (condition);                                             \
    PRAGMA(omp target data map(to : probe[0 : length])) {}                     \
  } while (0)
