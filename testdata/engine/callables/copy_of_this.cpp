// A lambda that captures *this holds the object itself, and no pointer to it.
struct Scaler {
  double factor;

  double scaled() {
    double a[4] = {1, 2, 3, 4};
    auto scale = [*this](double x) { return factor * x; };
#pragma omp target map(to : a) // want: stale-host-read
    a[0] = scale(a[0]);
    return a[0];
  }
};

int main() { return Scaler{2}.scaled() > 2; }
