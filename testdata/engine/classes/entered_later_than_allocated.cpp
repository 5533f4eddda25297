// The array is entered some time after it is made, so its class says nothing of it once it is lost.
struct Field {
  double *cells = new double[8]();
  void copy_in() {
#pragma omp target enter data map(to : cells[0 : 8])
  }
  ~Field() {
#pragma omp target exit data map(delete : cells[0 : 8])
    delete[] cells;
  }
};

void read_input(Field &);

int main() {
  Field f;
  read_input(f);
  double *cells = f.cells, sum = 0;
  cells[1] = 2;
#pragma omp target map(to : cells[0 : 8]) map(sum)
  sum = cells[1];
  f.copy_in();
  return sum;
}
