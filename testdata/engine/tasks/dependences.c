// options: -- -fopenmp-version=60
#include <omp.h>

static int x, y, v[8];

void in_after_in_orders_nothing(void) {
#pragma omp task depend(in: y)
  x = 1;
#pragma omp task depend(in: y) // want: missing-depend
  x = 2;
#pragma omp taskwait
}

int taskwait_takes_only_its_predecessors(void) {
#pragma omp task depend(out: x)
  x = 1;
#pragma omp task depend(out: y)
  y = 1;
#pragma omp taskwait depend(in: x)
  int sum = x;
  return sum + y; // want: async-host-access
}

int depend_object(void) {
  omp_depend_t writes_x;
#pragma omp depobj(writes_x) depend(out: x)
#pragma omp task depend(depobj: writes_x)
  x = 1;
#pragma omp task depend(in: x) depend(out: y)
  y = x;
#pragma omp taskwait depend(in: y)
  return x + y;
}

void iterator(int n) {
  for (int i = 0; i < n; i++) {
#pragma omp task depend(out: v[i])
    v[i] = i;
  }
#pragma omp task depend(iterator(j = 0:n), in: v[j])
  for (int i = 0; i < n; i++)
    x += v[i];
#pragma omp taskwait
}

void only_siblings_are_ordered(void) {
#pragma omp task
  {
#pragma omp task depend(out: x)
    x = 1;
  }
#pragma omp task depend(in: x) // want: missing-depend
  y = x;
}

void unless_their_parent_is_transparent(void) {
#pragma omp task transparent(omp_impex)
  {
#pragma omp task depend(out: x)
    x = 1;
  }
#pragma omp task depend(in: x)
  y = x;
}

void detached_task_ends_when_another_says_so(void) {
  omp_event_handle_t done;
#pragma omp task depend(out: y) detach(done)
  y = 1;
#pragma omp task
  {
    x = 1;
    omp_fulfill_event(done);
  }
#pragma omp task depend(in: y)
  v[0] = x;
#pragma omp taskwait
}

int task_reduction(int n) {
  int sum = 0;
#pragma omp taskgroup task_reduction(+: sum)
  for (int i = 0; i < n; i++) {
#pragma omp task in_reduction(+: sum)
    sum += i;
  }
#pragma omp parallel for reduction(task, +: sum)
  for (int i = 0; i < n; i++) {
#pragma omp task in_reduction(+: sum)
    sum += i;
  }
  return sum;
}

int tasks_of_a_reduction_have_their_own_copies(void) {
  int sum = 0;
#pragma omp parallel masked reduction(task, +: sum)
  {
#pragma omp target in_reduction(+: sum) nowait
    sum += 1;
#pragma omp task in_reduction(+: sum)
    sum += 2;
    sum += 3;
  }
  return sum;
}

void counter_of_a_shared_loop_is_private(void) {
  int i;
#pragma omp parallel for
  for (i = 0; i < 8; i++) {
#pragma omp task
    v[i] = i;
  }
}

int data_region_of_version_6_is_a_taskgroup(void) {
#pragma omp target_data map(y)
  {
#pragma omp target map(y) nowait
    y = 1;
  }
  return y;
}

int unless_it_says_nogroup(void) {
#pragma omp target_data map(alloc: y) nogroup
  {
#pragma omp task shared(y)
    y = 1;
  }
  return y; // want: async-host-access
}
