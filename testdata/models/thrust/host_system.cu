// options: -- -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP
#include "thrust.h"

int ok_the_device_is_the_host() {
  thrust::device_vector<int> d(64, 1);
  return raw(d)[3];
}
