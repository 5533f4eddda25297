/* Clang asks for "cuda.h" before a file's first line, which nvcc does not, and must not get a project's
   header of that name. Only the toolkit has a folder "crt". */
#ifdef __OMPLINT_IN_CLANG_WRAPPER
#include <crt/../cuda.h>
#else
#include_next <cuda.h>
#endif
