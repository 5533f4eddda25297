/* Read before a HIP file. */
#pragma GCC system_header

/* HIP 5 and 6 expect this of the compiler, even on the host's side. */
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
#include <__clang_hip_runtime_wrapper.h>
#include "managed.h"
