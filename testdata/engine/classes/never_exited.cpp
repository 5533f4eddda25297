// A destructor that frees several mapped arrays gets one finding.
class Fluid {
  int n;
  double *density, *pressure, *energy;

public:
  explicit Fluid(int n);
  ~Fluid();
  void step();
};

Fluid::Fluid(int n) : n(n), density(new double[n]()), pressure(new double[n]()), energy(new double[n]()) {
#pragma omp target enter data map(to: density[:n])
#pragma omp target enter data map(to: pressure[:n], energy[:n])
}

Fluid::~Fluid() {
  delete[] density; // want: free-while-mapped warning
  delete[] pressure;
  delete[] energy;
}

void Fluid::step() {
  double *d = density, *p = pressure, *e = energy;
  int count = n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < count; i++)
    p[i] = d[i] * e[i];
}
