// The blocks of memory that the runtime knows. Device blocks are poisoned except while queued work runs.
namespace mock {

// As a float it is about 1e7, and as an int about 1e9. A NaN would pass most tests of a tolerance.
constexpr int junk = 0x4b;

struct Block {
  uintptr_t hidden; // the complement of its address, which the leak check does not take for a pointer
  size_t bytes;
  Space space;
  char *start() const { return (char *)~hidden; }
};

// It is never destroyed, because a program's static objects may free their blocks at exit.
static auto &blocks = *new std::map<uintptr_t, Block>;

static void add_block(const volatile void *start, size_t bytes, Space space) {
  blocks[~uintptr_t(start)] = {~uintptr_t(start), bytes, space};
}

// A pointer just past the end counts too.
static const Block *block_of(const void *pointer) {
  auto below = blocks.lower_bound(~uintptr_t(pointer));
  return below != blocks.end() && pointer <= below->second.start() + below->second.bytes ? &below->second : nullptr;
}

static Space space_of(const void *pointer) {
  const Block *block = block_of(pointer);
  return block ? block->space : Space::pageable;
}

static bool only_on_device(Space space) { return space == Space::device || space == Space::symbol; }

static void open_device_memory(bool open) {
  for (auto &[_, block] : blocks)
    if (block.space == Space::device)
      (open ? __asan_unpoison_memory_region : __asan_poison_memory_region)(block.start(), block.bytes);
}

void *allocate(size_t bytes, Space space) {
  if (bytes == 0)
    return nullptr;
  bool may_leak = space != Space::pinned;
  void *start;
  if (may_leak)
    __lsan_enable();
  if (posix_memalign(&start, 256, bytes) != 0)
    fault("out of memory");
  if (may_leak)
    __lsan_disable();
  memset(start, junk, bytes);
  if (space == Space::device)
    __asan_poison_memory_region(start, bytes);
  add_block(start, bytes, space);
  return start;
}

char *symbol(const volatile void *variable, size_t bytes) {
  add_block(variable, bytes, Space::symbol);
  return (char *)variable;
}

static void forget_block(void *start, std::initializer_list<Space> spaces) {
  const Block *block = block_of(start);
  if (!block || block->start() != start || !std::count(spaces.begin(), spaces.end(), block->space))
    fault("free of what is not a live block of that kind");
  blocks.erase(~uintptr_t(start));
}

static void release_device_block(void *start) {
  forget_block(start, {Space::device, Space::managed});
  free(start);
}

} // namespace mock

cudaError_t cudaHostRegister(void *host, size_t bytes, unsigned) {
  mock::add_block(host, bytes, mock::Space::pinned);
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *host) {
  mock::forget_block(host, {mock::Space::pinned});
  return cudaSuccess;
}

// It does not wait for the device, since CUDA does not promise that.
cudaError_t cudaFreeHost(void *block) {
  if (block)
    cudaHostUnregister(block);
  free(block);
  return cudaSuccess;
}
