// unsafe: if (n > 32) { ⏎ cudaFree(d); ⏎ return; ⏎ }
void clear(int n) {
  float *d;
  cudaMalloc(&d, 128); // want: device-memory-leak warning
  if (n > 32)
    return;
  cudaFree(d);
}
