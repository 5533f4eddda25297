// If the caller has mapped 'out', the host reads its old copy. If not, the kernel cannot reach it.
double fill_and_peek(double *out, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    out[i] = i;
  return out[n - 1]; // want: stale-host-read warning
}

// This is right for a caller that has mapped it.
double fill_and_fetch(double *out, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    out[i] = i;
#pragma omp target update from(out[:n])
  return out[n - 1];
}

// This is right for a caller that has not.
double fill_with_map(double *out, int n) {
#pragma omp target teams distribute parallel for map(from: out[:n])
  for (int i = 0; i < n; i++)
    out[i] = i;
  return out[n - 1];
}
