// The whole object is on the device. One setter leaves the device's copy of its member as it was.

class Solver {
  int n;
  double step, viscosity, gravity, scale;
  double *u;

public:
  explicit Solver(int n);
  void setStep(double value);
  void setViscosity(double value);
  void readGravity();
  void setScale(double value);
  void advance();
};

Solver::Solver(int n) : n(n), step(0.1), viscosity(1), gravity(9.81), scale(1), u(new double[n]()) {
#pragma omp target enter data map(to: this[:1], u[:n])
}

void Solver::setStep(double value) { step = value; }

void Solver::setViscosity(double value) {
  viscosity = value;
#pragma omp target update to(viscosity)
}

static void send(double *number) {
#pragma omp target update to(number[:1])
}

// The update names it by its address.
void Solver::readGravity() {
  gravity = 0;
  send(&gravity);
}

// The kernel gets this one by value.
void Solver::setScale(double value) { scale = value; }

void Solver::advance() {
  double factor = scale;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    u[i] += factor * viscosity * gravity;
    u[i] *= step; // want: stale-device-read warning
  }
}
