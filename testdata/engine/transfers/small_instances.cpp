// Instances of a template copy different sizes, and none enough for a needless-transfer note.

template <int N> struct Point { double x[N]; };

template <int N> double first() {
  Point<N> p{};
  double x;
#pragma omp target map(from: x)
  x = p.x[0];
  return x;
}

int main() { return first<2>() + first<3>(); }
