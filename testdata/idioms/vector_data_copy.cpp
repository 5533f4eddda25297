// The section is on a raw pointer, while the host goes through the vector.
#include <vector>

float weigh(int n) {
  std::vector<float> weights(n), results(n);
  float *w = weights.data(), *r = results.data();
#pragma omp target data map(alloc : w[0 : n], r[0 : n])
  {
    for (int i = 0; i < n; i++) weights[i] = i;
#pragma omp target update to(w[0 : n])
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) r[i] = 2 * w[i];
#pragma omp target update from(r[0 : n])
  }
  return results.front() + results[n - 1];
}
