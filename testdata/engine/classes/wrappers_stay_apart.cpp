// Each member of a wrapper's type is a class of its own, so a fetch of one does not excuse another.
#include <vector>

template <class T> struct Buffer {
  T *data;
  int n;
  explicit Buffer(int n) : data(new T[n]()), n(n) {
#pragma omp target enter data map(to: data[:n])
  }
  void fetch() {
#pragma omp target update from(data[:n])
  }
};

struct Tile {
  Buffer<double> density, energy;
  explicit Tile(int n) : density(n), energy(n) {}
};

static void advance(Tile &t) {
  double *density = t.density.data, *energy = t.energy.data;
  int n = t.density.n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    density[i] += 1;
    energy[i] += 2;
  }
}

double simulate(std::vector<Tile> &tiles, int n) {
  tiles.push_back(Tile(n));
  double sum = 0;
  for (Tile &t : tiles) {
    advance(t);
    t.density.fetch();
    sum += t.density.data[0];
    sum += t.energy.data[0]; // want: stale-host-read warning
  }
  return sum;
}
