// A virtual call through a second base reaches the overrider, with the address of its object.
struct Named {
  virtual ~Named() {}
  int name = 0;
};
struct Resident {
  virtual ~Resident() {}
  virtual void fetch() {}
};

struct Field : Named, Resident {
  double *u = new double[8];
  Field() {
#pragma omp target enter data map(alloc : u[0 : 8])
  }
  void step() {
    double *p = u;
#pragma omp target
    for (int i = 0; i < 8; i++) p[i] = i;
  }
  void fetch() override {
#pragma omp target update from(u[0 : 8])
  }
  ~Field() {
#pragma omp target exit data map(delete : u[0 : 8])
    delete[] u;
  }
};

struct Forgetful : Field {
  void fetch() override {}
};

struct Careless : Named, Resident {
  double *u = new double[8];
  Careless() {
#pragma omp target enter data map(alloc : u[0 : 8])
  }
  ~Careless() { delete[] u; } // want: free-while-mapped
};

double fetched() {
  Field *field = new Field;
  Resident *resident = field;
  field->step();
  resident->fetch();
  double first = field->u[0];
  delete resident;
  return first;
}

double not_fetched() {
  Forgetful field;
  Resident &resident = field;
  field.step();
  resident.fetch();
  return field.u[0]; // want: stale-host-read
}

int main() {
  Resident *resident = new Careless;
  delete resident;
  return fetched() + not_fetched();
}
