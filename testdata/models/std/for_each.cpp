#include <algorithm>
#include <vector>

int main(int argc, char **) {
  std::vector<int> cells(argc);
  int *p = cells.data(), n = argc, sum = 0;
#pragma omp target map(to: p[0:n]) // want: stale-host-read
  for (int i = 0; i < n; i++)
    p[i] = i;
  std::for_each(cells.cbegin(), cells.cend(), [&](int cell) { sum += cell; });
  return sum;
}
