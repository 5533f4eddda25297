// A std::complex is read and written by calls of the library.
#include <complex>
#include <vector>

using Number = std::complex<double>;

double accumulated_into_from(int n) {
  std::vector<Number> a(n), b(n);
  Number *in = a.data(), *out = b.data();
#pragma omp target teams distribute parallel for map(to : in[0 : n]) map(from : out[0 : n]) // want: uninit-device-read
  for (int i = 0; i < n; i++) out[i] += in[i] * in[i];
  return std::abs(b[0]);
}

double operand_never_copied(int n) {
  std::vector<Number> a(n), b(n);
  Number *in = a.data(), *out = b.data();
#pragma omp target teams distribute parallel for map(alloc : in[0 : n]) map(from : out[0 : n]) // want: uninit-device-read
  for (int i = 0; i < n; i++) out[i] = 2.0 * in[i];
  return b[0].imag();
}

double result_never_fetched(int n) {
  std::vector<Number> a(n);
  Number *z = a.data();
#pragma omp target teams distribute parallel for map(to : z[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) z[i] *= 2.0;
  return std::norm(a[0]);
}

double cleared_then_accumulated(int n) {
  std::vector<Number> a(n), b(n);
  Number *in = a.data(), *out = b.data();
#pragma omp target teams distribute parallel for map(to : in[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++) {
    out[i] = 0.0;
    out[i] += std::conj(in[i]) / in[i];
  }
  return b[0].real();
}

double part_never_fetched(int n) {
  std::vector<Number> a(n);
  Number *z = a.data();
#pragma omp target teams distribute parallel for map(to : z[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) z[i] *= 2.0;
  return std::imag(a[0]);
}

bool parts_fetched(int n) {
  std::vector<Number> a(n);
  Number *z = a.data();
#pragma omp target teams distribute parallel for map(tofrom : z[0 : n])
  for (int i = 0; i < n; i++) z[i] *= 2.0;
  return std::real(a[0]) < std::imag(a[0]) || std::sin(a[0]) == a[0];
}
