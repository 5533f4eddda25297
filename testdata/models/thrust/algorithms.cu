#include "thrust.h"

__global__ void twice(int *a) { a[threadIdx.x] *= 2; }

void copy_past_the_end() {
  thrust::host_vector<int> h(100, 1);
  thrust::device_vector<int> d(64);
  thrust::copy(h.begin(), h.end(), d.begin()); // want: section-out-of-bounds
}

void copy_back_past_the_end() {
  thrust::device_vector<int> d(64);
  int h[64];
  thrust::copy(d.begin(), d.end(), h + 1); // want: section-out-of-bounds
}

void ok_copy_of_a_part() {
  thrust::host_vector<int> h(100, 1);
  thrust::device_vector<int> d(64);
  thrust::copy(h.begin(), h.begin() + 60, d.begin() + 4);
}

void output_is_too_short() {
  thrust::device_vector<int> in(64, 1), out(63);
  thrust::inclusive_scan(in.begin(), in.end(), out.begin()); // want: section-out-of-bounds
}

void host_pointer_with_the_device_policy() {
  int h[64] = {};
  thrust::sort(thrust::device, h, h + 64); // want: wrong-address-space
}

void host_pointer_dressed_as_a_device_pointer() {
  int h[64] = {};
  thrust::device_ptr<int> p(h);
  thrust::sort(p, p + 64); // want: wrong-address-space
}

void device_pointer_with_no_policy() {
  thrust::device_vector<int> d(64);
  thrust::sort(raw(d), raw(d) + 64); // want: wrong-address-space
}

void ok_each_in_its_place() {
  int h[64] = {};
  thrust::device_vector<int> d(64);
  thrust::sort(h, h + 64);
  thrust::sort(thrust::host, h, h + 64);
  thrust::sort(thrust::device, raw(d), raw(d) + 64);
  thrust::sort(thrust::device_pointer_cast(raw(d)), thrust::device_pointer_cast(raw(d)) + 64);
}

int sum_of_nothing() {
  int *block = blank<int>(64);
  int sum = thrust::reduce(thrust::device, block, block + 64); // want: uninit-device-read
  cudaFree(block);
  return sum;
}

int ok_sum_of_a_sequence() {
  int *block = blank<int>(64);
  thrust::sequence(thrust::device, block, block + 64);
  int sum = thrust::reduce(thrust::device, block, block + 64);
  cudaFree(block);
  return sum;
}

void sorted_values_stay_on_the_device(std::vector<int> &input) {
  thrust::host_vector<int> h(input);
  thrust::device_vector<int> d = h;
  thrust::sort(d.begin(), d.end());
  printf("%d\n", h[0]); // want: stale-host-read
}

int fill_does_not_wait(cudaStream_t stream) {
  int *shared;
  cudaMallocManaged(&shared, 64 * sizeof(int));
  thrust::fill(thrust::cuda::par_nosync.on(stream), shared, shared + 64, 1);
  int first = shared[0]; // want: async-host-access
  cudaFree(shared);
  return first;
}

int ok_fill_waits_for_its_stream() {
  int *shared, *other = blank<int>(64);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMallocManaged(&shared, 64 * sizeof(int));
  thrust::fill(thrust::cuda::par_nosync.on(stream), shared, shared + 64, 1);
  twice<<<1, 64, 0, stream>>>(shared);
  thrust::fill(thrust::cuda::par.on(stream), other, other + 64, 1);
  int first = shared[0];
  cudaFree(shared);
  cudaFree(other);
  return first;
}

// What is not followed must be silent.

void show(int *block, int n) {
  int h[64];
  cudaMemcpy(h, block, n * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", h[0]);
  twice<<<1, n>>>(block);
  cudaFree(block);
}

struct Spill {
  int *side;
  __device__ int operator()(int i) const { return side[i] = i; }
};
void ok_function_object_writes_through_a_pointer() {
  int *side = blank<int>(64), *out = blank<int>(64);
  thrust::transform(thrust::device, thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(64), out, Spill{side});
  show(side, 64);
  show(out, 64);
}

void ok_lambda_writes_through_a_pointer() {
  int *out = blank<int>(64), *shared;
  cudaMallocManaged(&shared, 64 * sizeof(int));
  thrust::fill(thrust::cuda::par_nosync, shared, shared + 64, 1);
  thrust::for_each(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(64), [=] __device__(int i) { out[i] = i; });
  shared[0] = 2;
  show(out, 64);
  cudaFree(shared);
}

struct Slot { int *place; };
struct Store {
  __device__ int operator()(Slot slot) const { return *slot.place = 1; }
};
void ok_elements_hold_pointers() {
  int *place = blank<int>(1);
  thrust::device_vector<Slot> slots(1, Slot{place});
  thrust::device_vector<int> out(1);
  thrust::transform(slots.begin(), slots.end(), out.begin(), Store());
  show(place, 1);
}

void ok_zip_is_written_through() {
  thrust::device_vector<int> a(64, 1), b(64, 2);
  int *x = blank<int>(64), *y = blank<int>(64);
  thrust::copy(thrust::make_zip_iterator(a.begin(), b.begin()), thrust::make_zip_iterator(a.end(), b.end()),
               thrust::make_zip_iterator(thrust::device_pointer_cast(x), thrust::device_pointer_cast(y)));
  show(x, 64);
  show(y, 64);
}

struct Odd {
  __device__ bool operator()(int i) const { return i & 1; }
};
void ok_selection_is_shorter_than_its_input() {
  thrust::device_vector<int> in(64);
  int *out = blank<int>(32);
  thrust::sequence(in.begin(), in.end());
  thrust::copy_if(thrust::device, raw(in), raw(in) + 64, out, Odd());
  show(out, 32);
}

__global__ void sort_rows(int *rows, thrust::device_ptr<int> sums) {
  int own[4] = {4, 3, 2, 1};
  thrust::sort(thrust::seq, own, own + 4);
  thrust::copy(thrust::device, own, own + 4, rows + 4 * threadIdx.x);
  sums[threadIdx.x] = thrust::reduce(thrust::device, own, own + 4);
}
void ok_algorithms_in_a_kernel() {
  int *rows = blank<int>(64), *sums = blank<int>(16);
  sort_rows<<<1, 16>>>(rows, thrust::device_pointer_cast(sums));
  show(rows, 64);
  show(sums, 16);
}
