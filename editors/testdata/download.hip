#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

void download(float *device) {
  float *host = new float[32];
  hipHostRegister(host, 128, 0);
  hipMemcpyAsync(host, device, 128, hipMemcpyDeviceToHost);
  delete[] host;
}
