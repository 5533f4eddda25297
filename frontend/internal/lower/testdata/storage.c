struct point { int x, y; };
struct shape { struct point corner[2]; const char *name; };
void use(void *);
struct point shift(struct point by);

int tentative;
extern int elsewhere[];
static struct shape unit = {{{0, 0}, {1, 1}}, "unit"};
int *const first = &tentative;

void lists(int n) {
  int zeros[100] = {0};
  int grid[2][2] = {1, 2, n};
  struct shape s = {.name = "s", .corner[1].y = n};
  char text[8] = "abc";
  use(&(struct point){n, elsewhere[0]});
}

struct point by_value(struct point p) { return shift(shift(p)); }

void lengths(int n, double rows[n][n]) {
  double grid[n][n + 1];
  typedef float line[n];
  line *lines = 0;
  n = sizeof grid;
  grid[1][2] = rows[1][2] + lines[1][2];
}

int counter(void) {
  static int calls = 5;
  return calls++;
}

__attribute__((constructor)) static void early(void) { use(&unit); }
int main(void) {}

void reshape(int n, double *flat) { ((double (*)[n + 2])flat)[1][0] = 0; }
