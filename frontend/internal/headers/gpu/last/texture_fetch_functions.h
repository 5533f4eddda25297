/* Clang before 22 includes this header, which CUDA 13 has removed. */
