// An exit maps nothing, so in a whole program it does not excuse an array that the enter data leaves out.
#include <vector>

struct Tile {
  int n;
  double *density, *energy, *viscosity;
  explicit Tile(int n) : n(n), density(new double[n]()), energy(new double[n]()), viscosity(new double[n]()) {}
};

int main(int argc, char **) {
  std::vector<Tile> tiles;
  for (int i = 0; i < argc; i++)
    tiles.push_back(Tile(64));
  for (Tile &t : tiles) {
    double *density = t.density, *energy = t.energy, *viscosity = t.viscosity;
    int n = t.n;
#pragma omp target enter data map(to: density[:n], energy[:n])
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      viscosity[i] = density[i] * energy[i]; // want: unmapped-pointer
#pragma omp target exit data map(release: density[:0], energy[:0], viscosity[:0])
  }
}
