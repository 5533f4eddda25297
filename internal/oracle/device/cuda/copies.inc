// Copies and fills. Where CUDA may either block or not, they block, so that what goes wrong here can
// go wrong on today's GPUs.
namespace mock {

static Space checked_space(const void *start, size_t bytes) {
  const Block *block = block_of(start);
  if (block && bytes > size_t(block->start() + block->bytes - (const char *)start))
    fault("a copy or fill runs past its block");
  if (!block && __asan_address_is_poisoned(start))
    fault("a copy or fill of freed storage");
  return block ? block->space : Space::pageable;
}

static void check_side(Space space, bool said_to_be_device) {
  if (said_to_be_device ? space == Space::pageable : only_on_device(space))
    fault("the kind of a copy or fill contradicts its pointers");
}

static cudaError_t copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, Stream *stream, bool asynchronous) {
  if (bytes == 0)
    return cudaSuccess;
  Space target = checked_space(to, bytes), source = checked_space(from, bytes);
  if (kind != cudaMemcpyDefault) {
    check_side(target, kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice);
    check_side(source, kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
  }
  if (asynchronous && source == Space::pageable && target != Space::pageable && target != Space::pinned) {
    std::shared_ptr<void> staged(memmove(malloc(bytes), from, bytes), free);
    enqueue(stream, [=] { memmove(to, staged.get(), bytes); });
    return cudaSuccess;
  }
  Mark end = enqueue(stream, [=] { memmove(to, from, bytes); });
  bool within_device = only_on_device(target) && only_on_device(source);
  bool within_host = source <= Space::pinned && target <= Space::pinned;
  bool blocks_host = asynchronous ? within_host || target == Space::pageable : !within_device;
  return blocks_host ? wait_for({end}) : cudaSuccess;
}

} // namespace mock

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) { return mock::copy(to, from, bytes, kind, nullptr, false); }

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return mock::copy(to, from, bytes, kind, stream, true);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind kind) {
  if (width > to_pitch || width > from_pitch)
    mock::fault("a row is wider than its pitch");
  for (size_t row = 0; row < height; row++)
    cudaMemcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width, kind);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream) {
  if (bytes > 0) {
    mock::check_side(mock::checked_space(to, bytes), true);
    mock::enqueue(stream, [=] { memset(to, byte, bytes); });
  }
  return cudaSuccess;
}

cudaError_t cudaMemset(void *to, int byte, size_t bytes) {
  cudaMemsetAsync(to, byte, bytes);
  return mock::only_on_device(mock::space_of(to)) ? cudaSuccess : cudaStreamSynchronize(nullptr);
}
