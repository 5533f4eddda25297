// Tasks that take a lock order themselves.
#include <mutex>
#include <omp.h>
#include <pthread.h>

int total;
std::mutex guard;

void with_a_guard() {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < 4; i++) {
#pragma omp task shared(total)
    {
      std::lock_guard<std::mutex> held(guard);
      total += i;
    }
  }
}

static void add(int n) {
  guard.lock();
  total += n;
  guard.unlock();
}

void in_a_callee_and_in_the_parent() {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    add(1);
#pragma omp task
    add(2);
    add(3);
  }
}

void with_the_c_locks(omp_lock_t *first, pthread_mutex_t *second) {
  int a = 0, b = 0;
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < 4; i++) {
#pragma omp task shared(a)
    {
      omp_set_lock(first);
      a++;
      omp_unset_lock(first);
    }
#pragma omp task shared(b)
    {
      pthread_mutex_lock(second);
      b++;
      pthread_mutex_unlock(second);
    }
  }
}

void without_a_lock() {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    total += 1;
#pragma omp task // want: missing-depend
    total += 2;
  }
}

// A lock does not keep storage alive.
void locked_but_gone() {
  int count = 0;
#pragma omp task shared(count)
  {
    std::unique_lock<std::mutex> held(guard);
    count++; // want: async-local-escape
  }
}
