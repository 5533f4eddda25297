// Regions that write different blocks of the product map the same blocks of its factors.
#include <memory>
#include <vector>

class Blocks {
  int perRow;
  std::vector<std::vector<std::unique_ptr<float[]>>> blocks;

public:
  Blocks(int perRow, int size) : perRow(perRow), blocks(perRow) {
    for (int i = 0; i < perRow; i++)
      for (int j = 0; j < perRow; j++)
        blocks[i].emplace_back(new float[size * size]());
  }
  float *at(int i, int j) const { return blocks[i][j].get(); }
};

constexpr int side = 16, size = 16;

void multiply(Blocks &a, Blocks &b, Blocks &c) {
#pragma omp parallel
#pragma omp master
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++) {
      float *out = c.at(i, j);
      for (int k = 0; k < side; k++) {
        float *left = a.at(i, k), *right = b.at(k, j);
        // want-next: concurrent-map
#pragma omp target nowait depend(in: left[0], right[0]) depend(inout: out[0]) \
    map(to: left[:size * size], right[:size * size]) map(tofrom: out[:size * size])
#pragma omp parallel for
        for (int e = 0; e < size * size; e++)
          out[e] += left[e] * right[e];
      }
    }
}

int main() {
  Blocks a(side, size), b(side, size), c(side, size);
  multiply(a, b, c);
}
