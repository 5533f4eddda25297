#include "thrust.h"

__global__ void twice(int *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] *= 2;
}
__global__ void unguarded(int *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 1; } // want: access-outside-section

int kernel_overruns() {
  thrust::device_vector<int> d(100);
  unguarded<<<2, 64>>>(raw(d));
  return d[0];
}

int ok_elements_start_as_zero(int n) {
  thrust::device_vector<int> d(n);
  twice<<<(n + 63) / 64, 64>>>(raw(d), d.size());
  d[1] = 4;
  d[1] += 2;
  return d[0];
}

void pointer_outlives_the_vector() {
  int *p;
  {
    thrust::device_vector<int> d(64, 1);
    p = d.data().get();
  }
  twice<<<1, 64>>>(p, 64); // want: device-use-after-free
}

void ok_vector_dies_after_the_launch() {
  thrust::device_vector<int> d(64, 1);
  twice<<<1, 64>>>(thrust::raw_pointer_cast(&d[0]), 64);
}

void pointer_from_before_a_resize() {
  thrust::device_vector<int> d(64, 1);
  int *p = thrust::raw_pointer_cast(&d[0]);
  d.resize(128);
  twice<<<1, 64>>>(p, 64); // want: device-use-after-free
}

void pointer_from_before_a_push() {
  thrust::device_vector<int> d(64, 1);
  int *p = raw(d);
  d.push_back(2);
  twice<<<1, 64>>>(p, 64); // want: device-use-after-free
}

int ok_pointer_from_after_a_resize() {
  thrust::device_vector<int> d(64, 1);
  d.resize(128);
  twice<<<2, 64>>>(raw(d), 128);
  return d[127];
}

int ok_shrinking_and_assigning_keep_the_block(const std::vector<int> &input, int n) {
  thrust::host_vector<int> h(input);
  thrust::device_vector<int> d(n), e(64);
  int *p = raw(d), *q = raw(e);
  d = h;
  e.resize(32);
  twice<<<1, 64>>>(p, n);
  twice<<<1, 64>>>(q, 32);
  return d[0] + e[0];
}

int ok_blocks_change_hands() {
  thrust::device_vector<int> a(64, 1), b(128, 1);
  int *p = raw(a);
  a.swap(b);
  thrust::device_vector<int> c(std::move(b));
  twice<<<2, 64>>>(raw(a), 128);
  twice<<<1, 64>>>(p, 64);
  return a[127] + c[63];
}

int ok_method_with_no_model() {
  thrust::device_vector<int> d(64, 1);
  d.insert(d.end(), 3);
  twice<<<2, 64>>>(raw(d), 65);
  return d[64];
}

int host_follows_a_raw_pointer() {
  thrust::device_vector<int> d(64, 1);
  int *p = raw(d);
  return p[3]; // want: wrong-address-space
}

void kernel_gets_a_host_vector() {
  thrust::host_vector<int> h(64, 1);
  twice<<<1, 64>>>(h.data(), 64); // want: wrong-address-space
}

int element_past_the_end() {
  thrust::device_vector<int> d(64);
  return d[64]; // want: section-out-of-bounds
}

void result_is_not_copied_back() {
  thrust::host_vector<int> h(64, 1);
  thrust::device_vector<int> d = h;
  twice<<<1, 64>>>(raw(d), 64);
  printf("%d\n", h[0]); // want: stale-host-read
}

void ok_result_is_assigned_back() {
  thrust::host_vector<int> h(64, 1);
  thrust::device_vector<int> d = h;
  twice<<<1, 64>>>(raw(d), 64);
  h = d;
  printf("%d\n", h[0]);
}

void ok_result_is_copied_back() {
  std::vector<int> h(64, 1);
  thrust::device_vector<int> d(h.begin(), h.end());
  twice<<<1, 64>>>(raw(d), 64);
  thrust::copy(d.begin(), d.end(), h.begin());
  printf("%d\n", h[0]);
}

int change_is_not_uploaded() {
  std::vector<int> h(64, 1);
  thrust::device_vector<int> d(h);
  for (int i = 0; i < 64; i++)
    h[i] = i;
  twice<<<1, 64>>>(raw(d), 64); // want: stale-device-read
  return d[0];
}

int universal_vector_before_a_wait() {
  thrust::universal_vector<int> u(64);
  twice<<<1, 64>>>(thrust::raw_pointer_cast(u.data()), 64);
  return u[0]; // want: async-host-access
}

int ok_universal_vector_after_a_wait() {
  thrust::universal_vector<int> u(64);
  twice<<<1, 64>>>(thrust::raw_pointer_cast(u.data()), 64);
  cudaStreamSynchronize(0);
  return u[0];
}

void block_is_not_freed() {
  thrust::device_ptr<int> p = thrust::device_malloc<int>(64); // want: device-memory-leak
  p[0] = 1;
}

void ok_block_is_freed() {
  thrust::device_ptr<int> p = thrust::device_malloc<int>(64);
  p[63] = 1;
  thrust::device_free(p);
}

int ok_vectors_in_a_vector() {
  std::vector<thrust::device_vector<int>> all(2);
  all[0].resize(64);
  twice<<<1, 64>>>(raw(all[0]), 64);
  return all[0][0];
}

int pointer_past_the_end() {
  thrust::device_vector<int> d(64);
  thrust::device_ptr<int> p = d.data() + 60;
  return p[d.end() - (d.begin() + 60)]; // want: section-out-of-bounds
}

int ok_pointer_to_the_last() {
  thrust::device_vector<int> d(64);
  thrust::device_ptr<int> p = d.data() + 60;
  return p[d.end() - (d.begin() + 61)];
}

void loop_over_the_old_values() {
  thrust::host_vector<int> h(64, 1);
  thrust::device_vector<int> d = h;
  twice<<<1, 64>>>(raw(d), 64);
  for (int value : h) // want: stale-host-read
    printf("%d\n", value);
}

void ok_loop_fetches_each_result() {
  thrust::host_vector<int> h(64, 1);
  thrust::device_vector<int> d = h;
  twice<<<1, 64>>>(raw(d), 64);
  for (int value : d)
    printf("%d\n", value);
  printf("%d\n", h[0]);
}

int ok_growth_within_the_reserve() {
  thrust::device_vector<int> d;
  d.reserve(128);
  d.resize(64);
  int *p = raw(d);
  d.resize(128);
  twice<<<2, 64>>>(p, 128);
  return d[127];
}

int ok_new_size_may_be_smaller(int n, int m) {
  thrust::device_vector<int> d(n);
  int *p = raw(d);
  d.resize(m);
  twice<<<1, 64>>>(p, m);
  d.resize(2 * n);
  return d[0];
}
