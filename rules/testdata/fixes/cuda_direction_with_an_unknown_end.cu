// no fix
void download(float *given) {
  float *d;
  cudaMalloc(&d, 128);
  cudaMemset(d, 0, 128);
  cudaMemcpy(given, d, 128, cudaMemcpyHostToDevice); // want: wrong-address-space error
  cudaFree(d);
}
