#include "holds.h"

void nothing(int *), look(int *, int), look_bytes(int *, int), look_on(int *), look_perhaps(int *, int);
void look_anywhere(int *, int), look_device(int *, int), look_at(int *, int, int), fill(int *, int), clear(int *, int);
void duplicate(int *, int *, int), duplicate_anywhere(int *, int *, int), duplicate_between(int *, int *, int, int, int);
void say(const char *, ...), ask(const char *, ...), get_zeroed(int **, int), put(void *), put_device(int *, int);
int *get_heap(int), *get_managed(int), *get_foreign(int), *get_device(int, int), *regrow(int *, int);
void hand_over(int *), call_now(void (*)(int *), int *), take_lock(), give_up();
void tie(int *, int *, int, int), untie(int *, int);
int present(void *, int), size_of_rest(void *), host_device();
template <class T> struct Owner { void *word; T *make(int); void drop(T *); };

// The device changes the second half of an array of four, and the host's copy of it goes stale.
#define STALE(type, a) type a[4] = {}; PRAGMA(omp target map(to : a)) a[2] = a[3] = 1

void reads_nothing() { STALE(int, a); nothing(a); }
void reads_elements() { STALE(int, a); look(a, 3); } // want: stale-host-read
void reads_fewer_elements() { STALE(int, a); look(a, 2); }
void reads_bytes() { STALE(int, a); look_bytes(a, 12); } // want: stale-host-read
void reads_fewer_bytes() { STALE(int, a); look_bytes(a, 8); }
void reads_on() { STALE(int, a); look_on(a + 2); } // want: stale-host-read
void reads_perhaps() { STALE(int, a); look_perhaps(a, 4); }
void overwrites() { STALE(int, a); fill(a, 4); look(a, 4); }
void prints() { STALE(char, s); say("%s", s + 2); } // want: stale-host-read
void prints_an_address() { STALE(char, s); say("%p", s + 2); }

void scans() {
  int x = 0, y;
#pragma omp target data map(to : x)
  {
    ask("%d", &x);
#pragma omp target map(to : x) map(from : y) // want: stale-device-read
    y = x;
  }
}

void values() {
  int a[2] = {1, 2}, b[2] = {3, 4}, *zeroed;
  duplicate(b, a, 8);
  HOLDS(b[1] == 2); // want: section-out-of-bounds
  clear(a, 2);
  HOLDS(a[1] == 0); // want: section-out-of-bounds
  get_zeroed(&zeroed, 8);
  HOLDS(zeroed[1] == 0); // want: section-out-of-bounds
  zeroed[0] = 5;
  int *grown = regrow(zeroed, 16);
  HOLDS(grown[0] == 5 && size_of_rest(grown) == 16); // want: section-out-of-bounds
}

#define ON_BOTH(call) int host[1] = {}, *device = get_device(4, 0); call; put_device(device, 0)

void host_space() { ON_BOTH(look_bytes(device, 4)); } // want: wrong-address-space
void any_space() { ON_BOTH(look_anywhere(device, 1); look_anywhere(host, 1); duplicate_anywhere(device, host, 4)); }
void device_space() { ON_BOTH(look_device(host, 1)); } // want: wrong-address-space
void numbered_device() { ON_BOTH(look_at(host, 1, 0)); } // want: wrong-address-space
void copies_up() { ON_BOTH(duplicate_between(device, host, 4, 0, host_device())); }
void copies_to_no_device() { ON_BOTH(duplicate_between(host, host, 4, 0, host_device())); } // want: wrong-address-space
void copies_from_no_device() { ON_BOTH(duplicate_between(host, host, 4, host_device(), 0)); } // want: wrong-address-space
void frees_on_no_device() { ON_BOTH(put_device(host, 0)); } // want: wrong-address-space
void leaks() { int *p = get_device(4, 0); nothing(p); } // want: device-memory-leak
void forgets() { int *p = get_device(4, 0); hand_over(p); }

#define IN_KERNEL(block) int *p = block; PRAGMA(omp target) p[0] = 1

void heap() { IN_KERNEL(get_heap(4)); } // want: unmapped-pointer
void managed() { IN_KERNEL(get_managed(4)); }
void foreign() { IN_KERNEL(get_foreign(4)); }
void contained() { Owner<int> owner; IN_KERNEL(owner.make(4)); } // want: unmapped-pointer

void frees() {
  int *p = get_heap(4);
#pragma omp target data map(alloc : p[0 : 1])
  put(p); // want: free-while-mapped
}

struct Counted { int *count; ~Counted() { ++*count; } };
void destroys() {
  int count = 0;
  Owner<Counted> owner;
  Counted *p = reinterpret_cast<Counted *>(get_heap(8));
  p->count = &count;
  owner.drop(p);
  HOLDS(count == 1); // want: section-out-of-bounds
}

static void set(int *p) { *p = 7; }
void invokes() {
  int x = 0;
  call_now(set, &x);
  HOLDS(x == 7); // want: section-out-of-bounds
}

void halts() { give_up(); HOLDS(1); }

#define TWO_TASKS(first) int x = 0; PRAGMA(omp task shared(x)) { first; x = 1; } PRAGMA(omp task shared(x)) { first; x = 2; } PRAGMA(omp taskwait)

void races() { TWO_TASKS(); } // want: missing-depend
void locks() { TWO_TASKS(take_lock()); }

void associates() {
  int host[1], *device = get_device(4, 0);
  tie(host, device, 4, 0);
  HOLDS(present(host, 0) == 1); // want: section-out-of-bounds
  untie(host, 0);
  HOLDS(!present(host, 0)); // want: section-out-of-bounds
  put_device(device, 0);
}
