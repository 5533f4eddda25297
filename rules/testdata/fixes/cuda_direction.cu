// unsafe: cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
void upload() {
  float h[32] = {1, 2}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyDeviceToHost); // want: wrong-address-space error
  cudaFree(d);
}
