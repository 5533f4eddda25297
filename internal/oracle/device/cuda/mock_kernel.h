// Launches, and what the threads of a kernel use to work together.
#pragma once

extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;
constexpr int warpSize = 32;

namespace mock {
struct Configuration {
  Configuration(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr)
      : grid(grid), block(block), shared_bytes(shared_bytes), stream(stream) {}
  dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
};

// A Kernel is a call of a kernel with copies of its arguments.
struct Kernel {
  virtual void run_thread() = 0;
  virtual ~Kernel() = default;
};
void queue_kernel(const Configuration &configuration, Kernel *kernel, size_t kernel_bytes);

template <class Call> struct KernelOf final : Kernel {
  Call call;
  explicit KernelOf(Call call) : call(call) {}
  void run_thread() override { call(); }
};

// k<<<grid, block>>>(x) is rewritten to launch([=](auto &...a) { k(a...); }, Configuration(grid, block))(x).
template <class Callee> auto launch(Callee callee, Configuration configuration) {
  return [=](auto... arguments) {
    auto *kernel = new KernelOf([=]() mutable { callee(arguments...); });
    queue_kernel(configuration, kernel, sizeof *kernel);
  };
}

// What an extern __shared__ array is rewritten to point at.
extern char dynamic_shared[];

// One is put first in main, so that leaks are looked for while main's variables still hold their pointers.
struct MainFrame {
  ~MainFrame();
};

// An Exchange is what the lanes of a warp brought to one of its collective calls.
struct Exchange {
  unsigned lanes, votes;
  uint64_t values[warpSize];
};
const Exchange &meet_warp(uint64_t value);
// Returns how many threads of the block voted yes.
int meet_block(bool vote);
int lane();

// Gives the value of another lane of the caller's part of the warp, or its own if there is no such lane.
template <class T> T shuffle(T value, int source, int width) {
  static_assert(sizeof value <= sizeof(uint64_t));
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  const Exchange &exchange = meet_warp(bits);
  if (source >= 0 && source < width)
    memcpy(&value, &exchange.values[lane() / width * width + source], sizeof value);
  return value;
}

template <class T> struct Identity { using type = T; };
template <class T> using Operand = typename Identity<T>::type;
} // namespace mock

inline void __syncthreads() { mock::meet_block(false); }
inline int __syncthreads_count(int vote) { return mock::meet_block(vote); }
inline int __syncthreads_or(int vote) { return mock::meet_block(vote) != 0; }
inline int __syncthreads_and(int vote) { return mock::meet_block(!vote) == 0; }
inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}

inline void __syncwarp(unsigned = ~0u) { mock::meet_warp(0); }
inline unsigned __activemask() { return mock::meet_warp(0).lanes; }
inline unsigned __ballot_sync(unsigned mask, int vote) { return mock::meet_warp(vote != 0).votes & mask; }
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
template <class T> T __shfl_sync(unsigned, T value, int source, int width = warpSize) { return mock::shuffle(value, source & (width - 1), width); }
template <class T> T __shfl_up_sync(unsigned, T value, int by, int width = warpSize) { return mock::shuffle(value, mock::lane() % width - by, width); }
template <class T> T __shfl_down_sync(unsigned, T value, int by, int width = warpSize) { return mock::shuffle(value, mock::lane() % width + by, width); }
template <class T> T __shfl_xor_sync(unsigned, T value, int bits, int width = warpSize) { return mock::shuffle(value, (mock::lane() % width) ^ bits, width); }

// Threads take turns only at barriers, so a plain update is atomic.
#define MOCK_ATOMIC(name, updated)                                \
  template <class T> T name(T *at, mock::Operand<T> operand) {    \
    T old = *at;                                                  \
    *at = updated;                                                \
    return old;                                                   \
  }                                                               \
  template <class T> T name##_block(T *at, mock::Operand<T> operand) { return name(at, operand); } \
  template <class T> T name##_system(T *at, mock::Operand<T> operand) { return name(at, operand); }
MOCK_ATOMIC(atomicAdd, old + operand)
MOCK_ATOMIC(atomicSub, old - operand)
MOCK_ATOMIC(atomicExch, operand)
MOCK_ATOMIC(atomicMin, operand < old ? operand : old)
MOCK_ATOMIC(atomicMax, operand > old ? operand : old)
MOCK_ATOMIC(atomicAnd, old & operand)
MOCK_ATOMIC(atomicOr, old | operand)
MOCK_ATOMIC(atomicXor, old ^ operand)
MOCK_ATOMIC(atomicInc, old >= operand ? 0 : old + 1)
MOCK_ATOMIC(atomicDec, old == 0 || old > operand ? operand : old - 1)
template <class T> T atomicCAS(T *at, mock::Operand<T> expected, mock::Operand<T> wanted) { return atomicExch(at, *at == expected ? wanted : *at); }
#define atomicCAS_block atomicCAS
#define atomicCAS_system atomicCAS

template <class T> T __ldg(const T *at) { return *at; }
