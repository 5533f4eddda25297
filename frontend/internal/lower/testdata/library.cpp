// flags: -std=c++17
#include <array>
#include <set>
#include <memory>
#include <string>
#include <utility>
#include <vector>

void containers(std::vector<double> &in) {
  std::vector<double> v(8), moved = std::move(in);
  for (double &x : v) x = 1;
  for (auto it = v.begin(); it != v.end(); ++it) *it += it[1];
  std::array<int, 2> a = {1, 2}, copy = a;
}

void scattered(std::set<int> &set, int &sum) {
  for (const int &x : set) sum += x;
}

struct Field {
  Field(int n, double fill = 0);
  ~Field();
};

void owners(long n) { auto field = std::make_unique<Field>(n); }

struct Named { int id; std::string name; Field field; };
Named named[] = {{1, "one", 4}};
const std::vector<int> &primes = {2, 3};

struct Rows : std::vector<int> {};
struct Line {
  float *begin();
  float *end();
};

void ranges(Rows &rows, Line line) {
  for (int n : rows) owners(n);
  for (float &x : line) x = 0;
  for (int n : {1, 2}) owners(n);
}

struct Members {
  std::unique_ptr<float[]> owned;
  std::array<std::vector<int>, 2> halves;
};

void members() {
  Members a, b = std::move(a);
}

void share(const std::shared_ptr<int> &p) { auto copy = p; }

template <class T> struct Plain { T first; };
template <class T> struct Stack : Plain<long>, Plain<T *>, std::vector<T *> {
  void clear_top() { this->back() = Plain<T *>::first; }
};

void stack() { Stack<char>().clear_top(); }
