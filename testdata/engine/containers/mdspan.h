// As much of C++23's mdspan as the test needs, for libraries that lack it.
#pragma GCC system_header

namespace std {
template <class T> class mdspan {
public:
  mdspan(T *first, long rows, long columns);
  T *const &data_handle() const;
  T &operator()(long row, long column) const;

private:
  T *first;
  long extents[2];
};
} // namespace std
