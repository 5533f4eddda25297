// flags: -std=c++17
void use(const void *, unsigned long);

template <class T> struct Storage {
  T *p = nullptr;
  ~Storage();
};
template <class T> Storage<T>::~Storage() { use(p, sizeof(T)); }

template <class T, int N> struct Block : Storage<T> {
  static constexpr int count = 2 * N;
  T local[N];
  void unused() { T::missing(); }
  void send() {
    if constexpr (N > 2)
      use(this->p, count * sizeof(T));
    else
      use(local, sizeof local);
  }
};

template <class T> void never_instantiated(T *p) {
#pragma omp target map(p[:1])
  p[0] = 0;
}

template <class... T> int sum(T... values) { return (... + values); }
constexpr int square(int n) { return n * n; }

int instances() {
  Block<double, 4> big;
  big.send();
  return sum(square(3), 2);
}

template <class T> struct Counted {
  Counted(const Counted &) { use(this, sizeof(T)); }
};
template <class T> struct Counted<T *> {
  Counted(const Counted<T *> &) { use(this, 0); }
};
struct Both { Counted<char> plain; Counted<char *> partial; };

Both duplicate(const Both &both) { return both; }
