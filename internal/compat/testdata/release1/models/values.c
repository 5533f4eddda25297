#include "holds.h"

struct pair { int first, second; };
struct opaque { void *words[2]; };
int world, elsewhere;

int defined_operands(int), arithmetic(int, int), bits(int), comparisons(int, int), logic(int, int), sign(int);
int places(int *, struct pair *), least(int, int), most(int, int), digit(void), hash(int), is_constant(int);
int is_world(int *), size_of_one(void *), size_of_rest(void *), stashed_number(struct opaque *), next_ticket(void);
int used_device(void), host_device(void), this_device(void), in_kernel(void), present(void *, int);
int thread(void), threads(void), team(void), teams(void), omp_get_initial_device(void);
void defined_statement(int *), scramble(int *), stash(struct opaque *, void *, int), use_device(int);
int *advance(int *, int), *calls_builtin(int), *stashed_pointer(struct opaque *), *translated(int *, int);

static void the_probe_is_silent_otherwise(int unknown) {
  HOLDS(0);
  HOLDS(unknown == 1);
}

static void statements(void) {
  int x = 0, a[3] = {1, 2, 3};
  struct pair pair = {0, 4};
  HOLDS(defined_operands(4) == 50); // want: section-out-of-bounds
  defined_statement(&x);
  HOLDS(x == 5); // want: section-out-of-bounds
  HOLDS(arithmetic(5, 1) == 4); // want: section-out-of-bounds
  HOLDS(bits(2) == 17); // want: section-out-of-bounds
  HOLDS(comparisons(1, 2) == 6); // want: section-out-of-bounds
  HOLDS(logic(1, 0) == 1 && logic(1, 1) == 7); // want: section-out-of-bounds
  HOLDS(sign(3) == 1 && sign(-3) == -1 && sign(0) == 9); // want: section-out-of-bounds
  HOLDS(places(a, &pair) == 7 && a[2] == 8 && pair.first == 9); // want: section-out-of-bounds
  HOLDS(advance(a, 8) == a + 2); // want: section-out-of-bounds
  HOLDS(size_of_rest(calls_builtin(24)) == 24); // want: section-out-of-bounds
}

static void functions(int unknown) {
  int x = 1;
  double d[4];
  struct opaque object;
  HOLDS(least(2, 3) == 2 && most(2, 3) == 3); // want: section-out-of-bounds
  scramble(&x);
  HOLDS(is_constant(1) && !is_constant(x)); // want: section-out-of-bounds
  HOLDS(digit() >= 0); // want: section-out-of-bounds
  HOLDS(digit() <= 9); // want: section-out-of-bounds
  HOLDS(hash(unknown) == hash(unknown)); // want: section-out-of-bounds
  HOLDS(hash(1) == hash(2));
  HOLDS(is_world(&world) && !is_world(&elsewhere)); // want: section-out-of-bounds
  HOLDS(size_of_one(d) == 8 && size_of_rest(d + 1) == 24); // want: section-out-of-bounds
  stash(&object, &x, 7);
  HOLDS(stashed_pointer(&object) == &x && stashed_number(&object) == 7); // want: section-out-of-bounds
  HOLDS(next_ticket() == 1 && next_ticket() == 2); // want: section-out-of-bounds
}

static void runtime(void) {
  int a[1] = {0}, inside = 0;
  use_device(0);
  HOLDS(used_device() == 0); // want: section-out-of-bounds
  HOLDS(host_device() == omp_get_initial_device()); // want: section-out-of-bounds
  HOLDS(this_device() == host_device()); // want: section-out-of-bounds
  HOLDS(!in_kernel()); // want: section-out-of-bounds
  HOLDS(thread() == 0 && team() == 0); // want: section-out-of-bounds
  HOLDS(threads() >= 1); // want: section-out-of-bounds
  HOLDS(teams() >= 1); // want: section-out-of-bounds
  HOLDS(!present(a, 0)); // want: section-out-of-bounds
#pragma omp target data map(to : a)
  {
    HOLDS(present(a, 0) == 1); // want: section-out-of-bounds
    inside = *translated(a, 0); // want: wrong-address-space
  }
}

int main(int argc, char **argv) {
  the_probe_is_silent_otherwise(argc);
  statements();
  functions(argc);
  runtime();
}
