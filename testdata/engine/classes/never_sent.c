// A setter changes a variable of which the device has a copy. Its neighbour sends what it sets.
#pragma omp declare target
static double gravity[3] = {0, 0, -9.81};
static double wind[3];
#pragma omp end declare target

void set_gravity(int axis, double g) { gravity[axis] = g; }

void set_wind(int axis, double w) {
  wind[axis] = w;
#pragma omp target update to(wind)
}

void accelerate(double *v, int n, double dt) {
#pragma omp target teams distribute parallel for map(tofrom: v[:n])
  for (int i = 0; i < n; i++) {
    v[i] += dt * wind[0];
    v[i] += dt * gravity[2]; // want: stale-device-read warning
  }
}
