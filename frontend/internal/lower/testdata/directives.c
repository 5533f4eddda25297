struct mesh { int n; double *cells; double fixed[8]; };
#pragma omp declare mapper(struct mesh m) map(m, m.cells[:m.n])

int table[16], linked[16], host_only;
#pragma omp declare target to(table) link(linked)
#pragma omp declare target
int between;
#pragma omp end declare target

void fast(double *p);
#pragma omp declare variant(fast) match(construct = {dispatch}) adjust_args(need_device_ptr : p)
void slow(double *p);
int count(void);

void items(int n, int i, double *p, double **rows, struct mesh *m, double param[4]) {
  double grid[4][6], vla[n];
#pragma omp target enter data map(to : n, p[1:n], p[i], rows[i][:n], grid[i][2:], m->fixed, m->cells[:count()])
#pragma omp target update from(vla[:], rows[0:n][0:i], param[:4]) to(grid[0:2:2]) if (n > 1 && i) device(i + 1) nowait
#pragma omp task depend(iterator(k = 0 : n), in : rows[k])
  ;
}

void regions(int n, double *p) {
#pragma omp target data map(p[:n])
  {
    double t = 2;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
      if (i == 1) continue;
      p[i] = t;
    }
  }
}

void choices(int n, double *p) {
#pragma omp metadirective when(user = {condition(n > 8)} : target map(p[:n])) otherwise()
  p[0] = 1;
}
