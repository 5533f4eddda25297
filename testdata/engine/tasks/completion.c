// What waits for a deferred task, and what does not.
static int a[8], b[8];

#define PRAGMA(text) _Pragma(#text)
#define start(p) PRAGMA(omp target nowait map(from: p)) p[0] = 1

int no_wait(void) {
  start(a);
  return a[0]; // want: async-host-access error
}

int taskwait(void) {
  start(a);
#pragma omp taskwait
  return a[0];
}

int taskwait_leaves_grandchildren(void) {
#pragma omp task
  { start(a); }
#pragma omp taskwait
  return a[0]; // want: async-host-access
}

int taskgroup_takes_descendants_but_no_earlier_task(void) {
  start(b);
#pragma omp taskgroup
  {
#pragma omp task
    { start(a); }
  }
  int sum = a[0];
  return sum + b[0]; // want: async-host-access
}

int end_of_parallel(void) {
#pragma omp parallel
#pragma omp single nowait
  start(a);
  return a[0];
}

void barriers(void) {
#pragma omp parallel
  {
#pragma omp single
    start(a);
#pragma omp masked
    {
      a[0] = 0;
      start(b);
    }
#pragma omp barrier
#pragma omp masked
    b[0] = 0;
  }
}

void local_dies_before_the_closing_barrier(void) {
#pragma omp parallel
#pragma omp single
  {
    int local = 0;
#pragma omp task shared(local)
    local++; // want: async-local-escape error
  }
}

int blocking_kernel_is_no_wait(void) {
  start(a);
#pragma omp target map(from: b)
  b[0] = 1;
  return a[0]; // want: async-host-access
}

int undeferred_and_firstprivate(void) {
  int copied = 1, shared = 1;
#pragma omp task if(0) shared(shared)
  shared++;
#pragma omp task
  b[0] = copied;
  return shared + copied++;
}

void update_from_a_dying_buffer(void) {
  int staged[8] = {0};
#pragma omp target enter data map(alloc: staged)
#pragma omp target update to(staged) nowait
  staged[0] = 1; // want: async-host-access
#pragma omp taskwait
#pragma omp target exit data map(release: staged)
}
