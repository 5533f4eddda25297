/* NVIDIA's header for the mathematics that kernels call. */
#include <math.h>
