// A kernel stores a pointer in a struct whose mapping is out of sight.
struct grid {
  double *cells;
};

struct grid *the_grid(void);

int main(void) {
  struct grid *g = the_grid(); // place: call
  double a[8] = {0};
#pragma omp target enter data map(to: a) // transfer: checked
#pragma omp target // kernel: no-body at=call storage=g function=the_grid
  g->cells = a; // place: store
#pragma omp target // kernel: attached-by-hand at=store storage=a
  a[0] = 1;
#pragma omp target exit data map(from: a) // transfer: attached-by-hand at=store storage=a
}
