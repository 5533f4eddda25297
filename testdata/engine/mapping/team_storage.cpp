// Team-private storage, as kernels declare it.
#include <array>
#include <complex>
#include <omp.h>

constexpr int Tile = 32;

struct Particle {
  double position[3], velocity[3];
};

void privatised_on_teams(double *out, int n) {
  double cache[2048];
#pragma omp target teams distribute private(cache) // want: team-private-size warning
  for (int b = 0; b < n; b++) {
#pragma omp parallel for
    for (int i = 0; i < 2048; i++) out[i] = cache[i] = i;
  }
}

void structs_in_a_std_array(double *out, int n) {
#pragma omp target teams distribute
  for (int b = 0; b < n; b++) {
    std::array<Particle, 2048> near; // want: team-private-size error
#pragma omp parallel for
    for (int i = 0; i < 2048; i++) out[i] = near[i].position[0] = i;
  }
}

template <class T> void transpose(T *out, int n) {
#pragma omp target teams distribute
  for (int b = 0; b < n; b++) {
    T tile[Tile][Tile + 1]; // want: team-private-size warning
#pragma omp parallel for
    for (int i = 0; i < Tile; i++) out[i] = tile[i][i] = i;
  }
}

void both_precisions(float *f, std::complex<float> *z, int n) {
  transpose(f, n);
  transpose(z, n);
}

void small_array_of_each_thread(double *out, int n) {
#pragma omp target teams distribute parallel for
  for (int b = 0; b < n; b++) {
    double own[2048];
    out[b] = own[b % 2048] = b;
  }
}

void only_a_pointer_is_shared(double *out, int n) {
#pragma omp target teams distribute
  for (int b = 0; b < n; b++) {
    double *row = out + b * 4096;
#pragma omp parallel for
    for (int i = 0; i < 4096; i++) row[i] = i;
  }
}

void shared_through_a_pointer(double *out, int n) {
#pragma omp target teams distribute
  for (int b = 0; b < n; b++) {
    double storage[4096]; // want: team-private-size warning
    double *row = storage;
#pragma omp parallel for
    for (int i = 0; i < 4096; i++) out[i] = row[i] = i;
  }
}
