// Runs a kernel block by block. Each thread of a block is a fibre that runs until it ends or meets a barrier.
uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

namespace mock {

alignas(256) char dynamic_shared[96 << 10];

// swapcontext would make a system call at every switch.
struct Context {
  void *registers[5];
};
[[noreturn, gnu::noinline]] static void jump(Context &to) { __builtin_longjmp(to.registers, 1); }
[[gnu::noinline]] static void pass(Context &from, Context &to) {
  if (!__builtin_setjmp(from.registers))
    jump(to);
}

struct Thread {
  enum State { ready, at_warp_barrier, at_block_barrier, ended } state;
  uint3 index;
  Context *fibre;
  uint64_t offered;
};

static Context scheduler;
static auto &idle_fibres = *new std::vector<Context *>;
static Kernel *running_kernel;
static Thread threads[1024], *running;
static Exchange exchange;
static int block_votes, block_votes_so_far;

static void suspend(Thread::State state) {
  running->state = state;
  pass(*running->fibre, scheduler);
}

const Exchange &meet_warp(uint64_t value) {
  running->offered = value;
  suspend(Thread::at_warp_barrier);
  return exchange;
}

int meet_block(bool vote) {
  block_votes_so_far += vote;
  suspend(Thread::at_block_barrier);
  return block_votes;
}

int lane() { return (running - threads) % warpSize; }

static void serve_threads() {
  for (;;) {
    running_kernel->run_thread();
    suspend(Thread::ended);
  }
}

[[gnu::noinline]] static void run_on_new_fibre() {
  constexpr size_t stack_bytes = 1 << 20;
  running->fibre = new Context;
  ucontext_t start;
  getcontext(&start);
  start.uc_stack = {mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0), 0, stack_bytes};
  makecontext(&start, serve_threads, 0);
  if (!__builtin_setjmp(scheduler.registers))
    setcontext(&start);
}

static void resume(Thread &thread) {
  running = &thread;
  threadIdx = thread.index;
  if (!thread.fibre && !idle_fibres.empty()) {
    thread.fibre = idle_fibres.back();
    idle_fibres.pop_back();
  }
  if (thread.fibre)
    pass(scheduler, *thread.fibre);
  else
    run_on_new_fibre();
  if (thread.state == Thread::ended)
    idle_fibres.push_back(thread.fibre);
}

// Runs a warp until each of its threads has ended or waits for the whole block.
static void run_warp(Thread *warp, int lanes) {
  do {
    for (int i = 0; i < lanes; i++)
      if (warp[i].state == Thread::ready)
        resume(warp[i]);
    exchange.lanes = exchange.votes = 0;
    for (int i = 0; i < lanes; i++)
      if (warp[i].state == Thread::at_warp_barrier) {
        warp[i].state = Thread::ready;
        exchange.values[i] = warp[i].offered;
        exchange.lanes |= 1u << i;
        exchange.votes |= unsigned(warp[i].offered != 0) << i;
      }
  } while (exchange.lanes);
}

template <class Visit> static void for_each_index(dim3 extent, Visit visit) {
  for (unsigned z = 0; z < extent.z; z++)
    for (unsigned y = 0; y < extent.y; y++)
      for (unsigned x = 0; x < extent.x; x++)
        visit(uint3{x, y, z});
}

static void run_block(uint3 index) {
  blockIdx = index;
  int count = 0;
  for_each_index(blockDim, [&](uint3 at) { threads[count++] = {Thread::ready, at}; });
  for (bool unfinished = true; unfinished;) {
    block_votes = std::exchange(block_votes_so_far, 0);
    for (int first = 0; first < count; first += warpSize)
      run_warp(threads + first, std::min(warpSize, count - first));
    unfinished = false;
    for (int i = 0; i < count; i++)
      if (threads[i].state == Thread::at_block_barrier) {
        threads[i].state = Thread::ready;
        unfinished = true;
      }
  }
}

struct Region {
  void *start;
  size_t bytes;
};

// Lists the pageable host objects that a kernel's arguments point into, as members of a struct too.
static std::vector<Region> pageable_objects(const Kernel *kernel, size_t kernel_bytes) {
  constexpr uintptr_t above_sanitizer_shadow = 0x200000000000, end_of_memory = 0x800000000000;
  std::vector<Region> objects;
  for (size_t word = sizeof(Kernel) / sizeof(void *); word < kernel_bytes / sizeof(void *); word++) {
    void *pointer = ((void *const *)kernel)[word];
    if (uintptr_t(pointer) < above_sanitizer_shadow || uintptr_t(pointer) >= end_of_memory || block_of(pointer))
      continue;
    Region object{};
    const char *kind = __asan_locate_address(pointer, nullptr, 0, &object.start, &object.bytes);
    // For a global the sanitizer may name a neighbour, so the object is taken to end at its red zone.
    if (strcmp(kind, "global") == 0)
      if (void *end = __asan_region_is_poisoned(pointer, 1 << 30))
        object = {pointer, size_t((char *)end - (char *)pointer)};
    if (pointer >= object.start && pointer < (char *)object.start + object.bytes)
      objects.push_back(object);
  }
  return objects;
}

static void run_grid(const Configuration &launch, Kernel *kernel, std::vector<Region> closed) {
  auto already_closed = [](Region region) { return __asan_region_is_poisoned(region.start, region.bytes); };
  closed.erase(std::remove_if(closed.begin(), closed.end(), already_closed), closed.end());
  closed.push_back({dynamic_shared + launch.shared_bytes, sizeof dynamic_shared - launch.shared_bytes});
  for (Region region : closed)
    __asan_poison_memory_region(region.start, region.bytes);
  running_kernel = kernel;
  gridDim = launch.grid;
  blockDim = launch.block;
  for_each_index(gridDim, run_block);
  for (Region region : closed)
    __asan_unpoison_memory_region(region.start, region.bytes);
  delete kernel;
}

void queue_kernel(const Configuration &launch, Kernel *kernel, size_t kernel_bytes) {
  auto within = [](dim3 extent, const int *limits) {
    return extent.x - 1 < unsigned(limits[0]) && extent.y - 1 < unsigned(limits[1]) && extent.z - 1 < unsigned(limits[2]);
  };
  static const cudaDeviceProp device;
  if (!within(launch.grid, device.maxGridSize) || !within(launch.block, device.maxThreadsDim) ||
      launch.block.x * launch.block.y * launch.block.z > std::size(threads) || launch.shared_bytes > sizeof dynamic_shared)
    fault("a launch has an invalid configuration");
  enqueue(launch.stream, [=, closed = pageable_objects(kernel, kernel_bytes)] { run_grid(launch, kernel, closed); });
}

} // namespace mock
