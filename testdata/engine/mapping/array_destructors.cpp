// The elements of a long array, and of one from new[], are destroyed.
struct Field {
  double *u = new double[8];
  Field() {
#pragma omp target enter data map(alloc : u[0 : 8])
  }
  ~Field() {
#pragma omp target exit data map(delete : u[0 : 8])
    delete[] u;
  }
};

struct Deleted {
  double *u = new double[8];
  Deleted() {
#pragma omp target enter data map(alloc : u[0 : 8])
  }
  ~Deleted() { delete[] u; } // want: free-while-mapped
};

struct Scoped {
  double *u = new double[8];
  Scoped() {
#pragma omp target enter data map(alloc : u[0 : 8])
  }
  ~Scoped() { delete[] u; } // want: free-while-mapped
};

void careless(int n) {
  Scoped scoped[100];
  delete[] new Deleted[n];
}

void tidy(int n) {
  Field scoped[100];
  delete[] new Field[n];
  delete[] new Field[3];
}

void of_unknown_length(Field *fields) {
#pragma omp target enter data map(alloc : fields[0].u[0 : 8])
  delete[] fields;
}
