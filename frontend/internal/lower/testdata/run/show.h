#include <stdio.h>
#define SHOW(...) printf("line %d: %ld\n", __LINE__, (long)(__VA_ARGS__))
