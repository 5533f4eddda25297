/* What nvcc declares unasked, and Clang does not. */
#include <time.h>
