// Interop objects, unmapping under a kernel, allocators, and what a task copies.
#include <omp.h>
#include <vector>
typedef struct CUstream_st *cudaStream_t;
int cudaMallocHost(void **, size_t), cudaMemcpyAsync(void *, const void *, size_t, int, cudaStream_t);
void show(double);

void another_objects_stream(double *on_gpu) {
  double *result;
  omp_interop_t used = omp_interop_none, other = omp_interop_none;
  cudaMallocHost((void **)&result, 8);
#pragma omp interop init(targetsync: used) init(targetsync: other)
  cudaMemcpyAsync(result, on_gpu, 8, 2, (cudaStream_t)omp_get_interop_ptr(used, omp_ipr_targetsync, 0));
#pragma omp interop use(other)
  show(result[0]); // want: async-host-access error
#pragma omp interop destroy(used) nowait
#pragma omp taskwait
  show(result[0]);
}

void kernel_brings_its_own_copy(int n) {
  int *a = new int[n](), sum = 0;
#pragma omp target enter data map(to: a[0:n])
#pragma omp target map(to: a[0:n]) map(tofrom: sum) nowait
  sum += a[0];
#pragma omp target exit data map(release: a[0:n])
#pragma omp taskwait
}

void region_ends_under_a_kernel(int n) {
  int *a = new int[n](), sum = 0;
#pragma omp target data map(to: a[0:n]) // want: missing-depend error
  {
#pragma omp target map(tofrom: sum) nowait
    sum += a[0];
  }
#pragma omp taskwait
}

void pinned_by_a_trait() {
  omp_alloctrait_t traits[] = {{omp_atk_alignment, 64}, {omp_atk_pinned, omp_atv_true}};
  int *a = (int *)omp_alloc(8, omp_init_allocator(omp_default_mem_space, 2, traits));
#pragma omp target
  a[0] = 1;
}

static void later(const std::vector<double> &values) {
#pragma omp task
  show(values[0]);
}

void task_copies_a_vector() {
#pragma omp parallel
#pragma omp single
  later(std::vector<double>(4));
}

void barrier_between_copy_and_write() {
  int table[4][64] = {};
#pragma omp parallel num_threads(4)
  {
    int row = omp_get_thread_num();
#pragma omp target map(tofrom: table) // want: concurrent-map note
    table[row][1] += 1;
#pragma omp barrier
    table[row][0] += 1;
  }
}
