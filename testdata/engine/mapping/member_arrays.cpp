// Members that are mapped one by one each keep their own freshness.
struct Histogram {
  int counts[64], spare[64], size = 64;

  void lose_the_first() {
#pragma omp target map(to : counts[0 : 64]) map(tofrom : spare[0 : 64], size) // want: stale-host-read
    for (int i = 0; i < size; i++) counts[i] = spare[i] = i;
  }

  void keep_both() {
#pragma omp target map(tofrom : counts[0 : 64], spare[0 : 64]) map(to : size)
    for (int i = 0; i < size; i++) counts[i] = spare[i] = i;
  }
};

int main() {
  Histogram lossy{}, whole{};
  lossy.lose_the_first();
  whole.keep_both();
  return lossy.counts[1] + lossy.spare[1] + whole.counts[1] + whole.spare[1];
}
