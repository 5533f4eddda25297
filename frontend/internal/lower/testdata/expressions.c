enum { ROWS = 4 };
const int width = ROWS * 2;
const double scale = 0.5;
int next(void);

int arithmetic(int n, unsigned u, double x) {
  int folded = sizeof(double) * width + (char)300 - -1;
  u = ~u >> 1;
  n += x;
  x = -x * scale + n;
  return !n + folded;
}

void pointers(double *p, double *end, int rows[][3], int i) {
  *p++ = 1;
  p -= 2;
  i = end - p;
  rows[i][2] = 1[p];
  i[rows + 1][0]++;
  *(char *)p = (long)end;
}

int sequence(int *a, int i) {
  int old = i++;
  a[i] = a[0] = next();
  return old, ++i;
}

int branches(int *p, int n) {
  if (__builtin_expect(!p || !(n > 0 && p[0]), 0))
    return n ?: 7;
  n && next();
  int both = p && n;
  return both ? next() : ROWS > 2 ? 1 : 2;
}

int extensions(int n) {
  int twice = ({ int t = n; t + t; });
  __asm__("" : "=r"(n) : "r"(twice));
  return _Generic(n, int: 1, default: 2.0) + __builtin_choose_expr(0, 5, 6);
}

struct flags { unsigned on : 1, off : 1; union { int code; float level; }; int (*hook)(void); };

int members(struct flags *f, struct flags copy) {
  f->on = 1;
  f->code = copy.code;
  *f = copy;
  f->hook = next;
  return (*f->hook)();
}
