// What a kernel's callees use: plain globals, and pointers to functions.
#include <stdio.h>
int initial = 3, changed = 3, fetched;

static int twice(int v) { return 2 * v; }
static int negate(int v) { return -v; }
static int halve(int v) { return v / 2; }
static int scaled(int v) { return initial * v; }
static int rescaled(int v) { return changed * v; } // want: stale-device-read warning
static void count(void) { fetched++; }

#pragma omp declare target
int (*const table[])(int) = {twice};
#pragma omp end declare target

int main(void) {
  int v = 1, (*on_device)(int), (*on_host)(int) = halve;
  changed = 4;
#pragma omp target map(tofrom: v) map(from: on_device)
  {
    v = table[0](scaled(rescaled(v)));
    on_device = negate;
    count();
  }
#pragma omp target update from(fetched)
#pragma omp target map(tofrom: v) firstprivate(on_host)
  v = on_host(v); // want: wrong-address-space warning
  printf("%d %d\n", v, fetched);
}
