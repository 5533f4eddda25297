// The mock's side of what nvcc gives every source file. A program is compiled as plain C++.
#pragma once

// Most programs include these, and here they are compiled once.
#include <algorithm>
#include <assert.h>
#include <chrono>
#include <iostream>
#include <limits.h>
#include <math.h>
#include <random>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vector>

#define __CUDACC__ 1
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12000
#define CUDART_CB

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
// Blocks run one after another, so they can all use one copy.
#define __shared__ static

#include "mock_vectors.h"

#include "mock_api.h"
#include "mock_kernel.h"
#include "mock_math.h"
