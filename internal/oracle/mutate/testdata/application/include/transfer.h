#pragma once
#include "offload.h"

static inline void fetch(int *value) { PRAGMA_OFFLOAD("omp target update from(value[0])") }
