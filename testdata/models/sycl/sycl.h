// As much of SYCL's interface as the fixtures use. With -DREAL_SYCL they take an implementation's.
#ifdef REAL_SYCL
#include <sycl/sycl.hpp>
#else
#include <cstddef>
#include <vector>
namespace sycl {
inline namespace _V1 {
using std::size_t;
namespace property::queue { struct in_order {}; }
struct property_list { template <class... P> property_list(P...); ~property_list(); void *state; };
template <int N> struct range { range(size_t); size_t extent[N]; };
template <int N> struct id { operator size_t() const; size_t at[N]; };
struct event {
  event();
  event(const event &);
  ~event();
  event &operator=(const event &);
  void wait();
  static void wait(const std::vector<event> &);
  void *state[2];
};
struct handler {
  void depends_on(event);
  void memcpy(void *, const void *, size_t);
  template <class F> void host_task(F &&f) { f(); }
  template <class F> void single_task(const F &f) { f(); }
  template <class F> void parallel_for(range<1>, const F &f) { f(id<1>()); }
};
struct queue {
  explicit queue(const property_list & = {});
  queue(const queue &);
  ~queue();
  void wait();
  event memcpy(void *, const void *, size_t);
  event memcpy(void *, const void *, size_t, event);
  event memcpy(void *, const void *, size_t, const std::vector<event> &);
  template <class T> event copy(const T *, T *, size_t);
  template <class T> event fill(void *, const T &, size_t);
  template <class F> event submit(F group) { handler h; group(h); return {}; }
  template <class F> event single_task(const F &f) { f(); return {}; }
  template <class F> event parallel_for(range<1>, F &&f) { f(id<1>()); return {}; }
  void *state[2];
};
template <class T, int N = 1> struct buffer {
  buffer(T *, const range<N> &, const property_list & = {});
  buffer(const T *, const range<N> &, const property_list & = {});
  buffer(std::vector<T> &, const property_list & = {});
  template <class I> buffer(I, I, const property_list & = {});
  buffer(const buffer &);
  ~buffer();
  void *state[4];
};
template <class T> struct accessor { accessor(buffer<T> &, handler &); T &operator[](size_t) const; void *state[4]; };
template <class T> struct host_accessor { host_accessor(buffer<T> &); T &operator[](size_t) const; void *state[4]; };
template <class T> T *malloc_device(size_t, const queue &);
template <class T> T *malloc_shared(size_t, const queue &);
void free(void *, const queue &);
}
}
#endif
