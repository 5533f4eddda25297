// A pitched copy or fill uses each of its rows, and leaves the gaps between them to the host.
// tolerates: device-memory-leak
#include "cuda.h"

float dense_rows(float *d, cudaStream_t s) {
  float *image = pinned(9 * 128);
  cudaMemcpy2DAsync(image, 128, d, 128, 128, 8, DeviceToHost, s);
  image[8 * 32] = 0;
  return image[4 * 32 + 16]; // want: async-host-access error
}

void rows_with_gaps(cudaStream_t s) {
  float(*image)[8] = managed(8 * sizeof *image);
  cudaMemset2DAsync(image, sizeof *image, 0, 16, 8, s);
  image[5][4] = 0;
  image[5][3] = 0; // want: async-host-access error
}

void halves_side_by_side(float *d, size_t width, size_t height) {
  char *image = pinned(2 * width * height);
  cudaMemcpy2DAsync(image, 2 * width, d, width, width, height, DeviceToHost, stream(0));
  cudaMemcpy2DAsync(image + width, 2 * width, d, width, width, height, DeviceToHost, stream(0));
}

void box_inside_a_cube(float *d, cudaStream_t s) {
  float(*cube)[8][8] = pinned(8 * sizeof *cube);
  struct cudaMemcpy3DParms shape = {
      .srcPtr = {d, 16, 4, 4}, .dstPtr = {cube, 32, 8, 8}, .dstPos = {4, 1, 1}, .extent = {16, 4, 4}, .kind = DeviceToHost};
  cudaMemcpy3DAsync(&shape, s);
  cube[0][1][1] = cube[1][0][1] = cube[1][1][0] = cube[4][5][1] = cube[5][1][1] = 0;
  cube[4][3][2] = 0; // want: async-host-access error
}

void whole_slices(float *d, cudaStream_t s) {
  float(*cube)[8][8] = pinned(8 * sizeof *cube);
  struct cudaMemcpy3DParms shape = {.srcPtr = {d, 16, 4, 8}, .dstPtr = {cube, 32, 8, 8}, .extent = {16, 8, 4}, .kind = DeviceToHost};
  cudaMemcpy3DAsync(&shape, s);
  cube[2][3][4] = 0;
  cube[2][3][3] = 0; // want: async-host-access error
}

void the_drivers_offsets(CUdeviceptr d, cudaStream_t s) {
  float(*image)[8] = pinned(8 * sizeof *image);
  CUDA_MEMCPY2D shape = {.srcMemoryType = CU_MEMORYTYPE_DEVICE, .srcDevice = d, .srcPitch = 16,
                         .dstMemoryType = CU_MEMORYTYPE_HOST, .dstHost = image, .dstPitch = 32, .dstXInBytes = 16, .dstY = 2,
                         .WidthInBytes = 16, .Height = 4};
  cuMemcpy2DAsync(&shape, s);
  image[0][0] = image[3][3] = image[6][4] = 0;
  image[3][4] = 0; // want: async-host-access error
}

void a_fill_counts_words(cudaStream_t s) {
  int *m = managed(32);
  cuMemsetD32Async((CUdeviceptr)m, 0, 4, s);
  m[4] = 0;
  m[3] = 0; // want: async-host-access error
}
