inline int unused() { return 1; }
inline int used() { return 2; }
inline void offloads(int *p) {
#pragma omp target update to(p[:1])
}
static int own() { return 3; }

template <class T> struct Tile {
  Tile();
  Tile(long size, T fill);
  ~Tile();
  void touch() {}
  void untouched() {}
};
template <class T> struct Grid { Tile<T> tile; };

inline auto doubler() { return [](int n) { return 2 * n; }; }
