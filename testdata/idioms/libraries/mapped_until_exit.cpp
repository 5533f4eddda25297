// A global stays mapped for good. It is freed only while it is being loaded, and as the program ends.
#include <cstdlib>

struct Table {
  double *values = nullptr;
  int n = 0;
  ~Table() { std::free(values); }
};

static Table table;

void table_load(int n) {
  std::free(table.values);
  table.values = static_cast<double *>(std::calloc(n, sizeof(double)));
  table.n = n;
}

void table_upload() {
#pragma omp target enter data map(to: table.values[:table.n])
}
