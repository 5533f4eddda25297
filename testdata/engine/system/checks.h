// A test framework that takes an assertion apart and keeps references to its operands.
#pragma once
#pragma GCC system_header

namespace checks {
struct Outcome {
  explicit Outcome(bool holds) : holds(holds) {}
  virtual void print() const = 0;
  bool holds;
};
void report(const Outcome &);

template <class L, class R> struct Compared : Outcome {
  Compared(bool holds, const L &left, const R &right) : Outcome(holds), left(left), right(right) {}
  void print() const override {}
  const L &left;
  const R &right;
};

struct Near {
  explicit Near(double value);
  bool matches(double) const;
  friend bool operator==(const double &other, const Near &near) { return near.matches(other); }
};

template <class L> struct Left {
  const L &left;
  template <class R> Compared<L, R> operator==(const R &right) const { return {left == right, left, right}; }
};

struct Split {
  template <class L> Left<L> operator<=(const L &left) const { return {left}; }
};
} // namespace checks

#define CHECK(...) do checks::report(checks::Split() <= __VA_ARGS__); while ((void)0, false && (__VA_ARGS__))
