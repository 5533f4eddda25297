#include <array>

template <class T> void stencil() {
#pragma omp target teams
  {
    std::array<T, 1024> tile; // want: team-private-size warning
    T *cells = tile.data();
#pragma omp parallel
    cells[0] = 1;
  }
}
void instantiate() {
  stencil<float>();
  stencil<double>();
  stencil<long>();
}

template <class Body> void each_thread(Body body) {
#pragma omp parallel for
  for (int i = 0; i < 1024; i++)
    body(i);
}
void captured() {
#pragma omp target teams
  {
    double tile[1024]; // want: team-private-size warning
    each_thread([&](int i) { tile[i] = i; });
  }
}
