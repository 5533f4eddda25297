// What holds for the whole process: the sanitizer's options, the leak check and the clocks.

// Fresh host memory holds other junk than the device's, so that the two never compare equal.
extern "C" const char *__asan_default_options() {
  return "symbolize=0:malloc_context_size=2:malloc_fill_byte=76:max_malloc_fill_size=1073741824:max_allocation_size_mb=1024:"
         "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0";
}

extern "C" const char *__lsan_default_options() { return "use_poisoned=1:use_registers=0"; }

// Only device and managed blocks can leak: the check is on only while one is allocated.
[[gnu::constructor(101)]] static void ignore_host_leaks() { __lsan_disable(); }

// The frames of the leak check would lie over pointers that earlier calls left on the stack.
[[gnu::noinline]] static void wipe_dead_frames() {
  volatile uintptr_t stack[8192];
  for (auto &word : stack)
    word = 0;
}

mock::MainFrame::~MainFrame() {
  cudaDeviceSynchronize();
  fflush(stdout);
  wipe_dead_frames();
  __lsan_do_leak_check();
}

// Each look at a clock takes a millisecond, so that timings and seeds are the same in every run.
static long microseconds() {
  static long now = 1'000'000;
  return now += 1000;
}

extern "C" {
int clock_gettime(clockid_t, timespec *result) noexcept {
  long now = microseconds();
  *result = {now / 1'000'000, now % 1'000'000 * 1000};
  return 0;
}

int gettimeofday(timeval *result, void *) noexcept {
  long now = microseconds();
  *result = {now / 1'000'000, now % 1'000'000};
  return 0;
}

time_t time(time_t *result) noexcept {
  time_t now = microseconds() / 1'000'000;
  return result ? *result = now : now;
}

clock_t clock() noexcept { return microseconds(); }
}
