void use(void *);
_Noreturn void die(void);
void fail(void) __attribute__((noreturn));

void loops(int n) {
  for (int i = 0; i < n; i++) {
    int inner;
    if (i == 2) continue;
    if (i == 3) break;
    use(&inner);
  }
  for (; n;) n--;
  for (n = 0;;) if (n) break;
  do use(0); while (0);
  do n++; while (n < 9);
  for (;; n++) if (n) return;
}

int jumps(int n) {
  if (n) goto out;
  int skipped = 1;
again: {
    int scoped;
    use(&scoped);
    if (--n) goto again;
  }
out:
  return skipped;
}

void cases(int n) {
  switch (n) {
    int hidden;
  case 1:
    hidden = 1;
  case 2 ... 4:
    use(&hidden);
    break;
  default:
    die();
    use(0);
  }
  fail();
}
