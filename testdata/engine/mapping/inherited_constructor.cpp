// An inherited constructor runs the base's.
struct Mapped {
  double *u;
  int n;
  explicit Mapped(int n) : u(new double[n]), n(n) {
#pragma omp target enter data map(alloc : u[0 : n])
  }
};

struct Tidy : Mapped {
  using Mapped::Mapped;
  ~Tidy() {
#pragma omp target exit data map(delete : u[0 : n])
    delete[] u;
  }
};

struct Careless : Mapped {
  using Mapped::Mapped;
  ~Careless() { delete[] u; } // want: free-while-mapped
};

void use() {
  Tidy tidy(8);
  Careless careless(8);
}
