// The mock runtime, as one translation unit. It is not instrumented, but AddressSanitizer checks its
// calls of memmove and memset.
#include "cuda_runtime.h"

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>
#include <utility>

namespace mock {
[[noreturn]] static void fault(const char *what) {
  fflush(stdout);
  fprintf(stderr, "SUMMARY: mock CUDA: %s\n", what);
  _exit(1);
}
} // namespace mock

#include "blocks.inc"
#include "streams.inc"

#include "copies.inc"
#include "grid.inc"
#include "process.inc"
