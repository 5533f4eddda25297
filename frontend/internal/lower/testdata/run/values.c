#include <stddef.h>
#include "show.h"

typedef struct { int x, y; } Point;
typedef int Triple[3];
struct node { struct node *next; short tag; union { long wide; struct { int low, high; }; }; Point corners[2]; };
enum colour { RED = -1, GREEN, BLUE = 7 };

int counter;
int tick(void) { return ++counter; }
int (*const ticks[])(void) = {tick, &tick};
static int *literal = (int[]){4, 5, 6};
Point origin = {.y = 2}, path[] = {[1] = {1, 2}, {3}, [0].x = 9};

Point moved(Point p, int by) { p.x += by; return p; }
int total(const Triple t, int n, int grid[][n]) { t++; return t[1] + *t + grid[1][n - 1] + sizeof(*grid); }
int apply(int f(void)) { return f() + (*f)(); }
int old_style(a, b) int a; char b; { return a - b; }
int next_id(void) { static int id = 10; return id++; }

void expressions(void) {
  int a[5] = {1, 2, 3}, i = 0, *p = a;
  a[i++] += 10;
  *++p *= 2;
  *p++ -= 1;
  SHOW(a[0]); SHOW(a[1]); SHOW(*p); SHOW(p - a); SHOW(a[4]); SHOW(p[-1]);
  SHOW(i = i ? 7 : 8); SHOW((i += 2, i << 1)); SHOW(i-- - 1); SHOW(-i % 3); SHOW(~i & 0xf); SHOW(!i + !!p);
  SHOW(0 && tick()); SHOW(i || tick()); SHOW(counter); SHOW(tick() ?: 9); SHOW((i > 1 ? a : p)[1]);
  SHOW((unsigned char)-1); SHOW(-1 < 0u); SHOW(-7 / 2); SHOW((size_t)-1 / 2 > 0); SHOW('a' + RED + BLUE);
  SHOW(offsetof(struct node, corners[1].y)); SHOW(sizeof a / sizeof *a); SHOW(_Alignof(long));
  _Bool flag = 256;
  flag += 2;
  SHOW(flag);
  SHOW(*(int *)((void *)a + sizeof(int)));
  SHOW(({ int t = tick(); t * t; }));
  SHOW(ticks[1]()); SHOW(apply(tick)); SHOW(old_style(5, 2));
}

void aggregates(void) {
  struct node last = {0}, first = {&last, 3, .low = 4, .corners = {1, 2, {3}}}, *p = &first;
  SHOW(p->low); SHOW(p->corners[0].y); SHOW(p->corners[1].x); SHOW(p->corners[1].y); SHOW(p->next->wide);
  p = p->next = &first;
  SHOW(p->next->tag);
  Point a = {1, 2}, b, c;
  c = b = moved(a, 5);
  SHOW(a.x); SHOW(c.x); SHOW(moved(c, 1).x); SHOW((a.x ? a : b).x); SHOW((Point){.y = 8}.y);
  Point both[2] = {a, b};
  SHOW(both[1].x); SHOW(literal[2]); SHOW(origin.y); SHOW(path[0].x); SHOW(path[2].x); SHOW(sizeof path);
  struct node nested = {.corners[0].y = 1, 2, 3};
  SHOW(nested.corners[0].y); SHOW(nested.corners[1].x); SHOW(nested.corners[1].y);
  int n = 4, grid[n - 2][n], (*row)[n] = grid;
  n = 0;
  row++;
  (*row)[3] = 6;
  SHOW(total((Triple){1, 2, 3}, 4, grid)); SHOW(sizeof grid); SHOW(row - grid); SHOW(sizeof(int[n + 3]));
}

void control(void) {
  for (int i = 0; i < 6; i++) {
    switch (i) {
    default: SHOW(i);
    case 1: continue;
    case 2: { int twice = 2 * i; SHOW(twice); }
    case 3 ... 4: if (i == 4) break; SHOW(-i);
    }
    SHOW(next_id());
  }
  int n = 3;
  switch (n % 2) { case 0: do { SHOW(n); case 1: SHOW(-n); } while (--n > 1); }
  goto middle;
  while (n < 3) { SHOW(n); middle: n++; }
#pragma omp target teams distribute map(n)
  for (int i = 0; i < 2; i++) n += i;
  SHOW(n);
}

static void farewell(int *id) { SHOW(*id); }

int cleaned_up(int how) {
  __attribute__((unused, __cleanup__(farewell))) int outer = 10;
  for (int i = 0; i < 2; i++) {
    int first __attribute__((cleanup(farewell))) = 20 + i, plain = 0, second __attribute__((cleanup(farewell))) = 30 + i;
    if (how == 0) break;
    if (how == 1) continue;
    if (how == 2) return outer++;
    if (how == 3) goto out;
    second++;
  }
out:
  return 0;
}

int main(void) {
  for (int how = 0; how < 5; how++) SHOW(cleaned_up(how));
  expressions();
  aggregates();
  control();
}
