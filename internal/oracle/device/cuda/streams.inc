// Streams and events. Work runs only when the host waits.
namespace mock {

// A Mark is a place in a stream. It is reached once so many pieces of the stream's work have run.
struct Mark {
  Stream *stream;
  size_t count;
};

struct Work {
  size_t serial;
  std::vector<Mark> after;
  std::function<void()> run;
};

struct Stream {
  bool joins_legacy; // it waits for the legacy default stream, which waits for it
  bool destroyed = false;
  size_t done = 0, needed = 0;
  std::deque<Work> queue;
  Mark end() { return {this, done + queue.size()}; }
};

struct Event {
  Mark mark;
  bool destroyed = false;
};

static Stream *const legacy_stream = new Stream{false};
Stream *const per_thread_stream = new Stream{true};
// The streams with queued work, by the age of their first piece.
static auto &busy = *new std::vector<Stream *>;

// A race can hide behind one order, so a program is run in each. MOCK_CUDA_ORDER holds the number.
enum class Order { only_needed_work, newest_work_first, stream_by_stream };
static const Order order = Order(getenv("MOCK_CUDA_ORDER") ? atoi(getenv("MOCK_CUDA_ORDER")) : 0);

static bool reached(Mark mark) { return mark.stream->done >= mark.count; }

template <class Handle> static Handle *live(Handle *handle) {
  if (!handle || handle->destroyed)
    fault("use of a stream or an event that does not exist");
  return handle;
}

static Mark enqueue(Stream *stream, std::function<void()> run, std::vector<Mark> after = {}) {
  static size_t serial;
  stream = stream ? live(stream) : legacy_stream;
  if (stream->joins_legacy)
    after.push_back(legacy_stream->end());
  for (Stream *other : busy)
    if (stream == legacy_stream && other->joins_legacy)
      after.push_back(other->end());
  if (stream->queue.empty())
    busy.push_back(stream);
  stream->queue.push_back({serial++, std::move(after), std::move(run)});
  return stream->end();
}

static void need(Mark mark) {
  Stream &stream = *mark.stream;
  for (stream.needed = std::max(stream.needed, stream.done); stream.needed < mark.count;)
    for (Mark earlier : stream.queue[stream.needed++ - stream.done].after)
      need(earlier);
}

static Stream *next_to_run() {
  Stream *chosen = nullptr;
  for (Stream *stream : busy) {
    const Work &work = stream->queue.front();
    if (!std::all_of(work.after.begin(), work.after.end(), reached) || (order == Order::only_needed_work && stream->done >= stream->needed))
      continue;
    if (!chosen || (order != Order::stream_by_stream && work.serial > chosen->queue.front().serial))
      chosen = stream;
  }
  return chosen;
}

static cudaError_t wait_for(const std::vector<Mark> &marks) {
  auto finished = [&] { return std::all_of(marks.begin(), marks.end(), reached); };
  if (finished())
    return cudaSuccess;
  std::for_each(marks.begin(), marks.end(), need);
  open_device_memory(true);
  while (!finished()) {
    Stream *stream = next_to_run();
    if (stream->queue.front().run)
      stream->queue.front().run();
    stream->queue.front() = {}; // the deque keeps the storage, where the leak check would find pointers
    stream->queue.pop_front();
    stream->done++;
    if (stream->queue.empty())
      busy.erase(std::find(busy.begin(), busy.end(), stream));
  }
  open_device_memory(false);
  return cudaSuccess;
}

} // namespace mock

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *result, unsigned flags) {
  return mock::give(result, new mock::Stream{!(flags & cudaStreamNonBlocking)});
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) { return mock::give(&mock::live(stream)->destroyed, true); }

cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return mock::wait_for({mock::enqueue(stream, nullptr)}); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  mock::enqueue(stream, nullptr, {mock::live(event)->mark});
  return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*function)(void *), void *argument) {
  mock::enqueue(stream, [=] { function(argument); });
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() {
  std::vector<mock::Mark> ends;
  for (mock::Stream *stream : mock::busy)
    ends.push_back(stream->end());
  return mock::wait_for(ends);
}

cudaError_t cudaEventCreate(cudaEvent_t *result, unsigned) { return mock::give(result, new mock::Event{{mock::legacy_stream, 0}}); }

cudaError_t cudaEventDestroy(cudaEvent_t event) { return mock::give(&mock::live(event)->destroyed, true); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { return mock::give(&mock::live(event)->mark, mock::enqueue(stream, nullptr)); }

cudaError_t cudaEventSynchronize(cudaEvent_t event) { return mock::wait_for({mock::live(event)->mark}); }

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  bool ready = mock::reached(mock::live(start)->mark) && mock::reached(mock::live(stop)->mark);
  return ready ? mock::give(milliseconds, 1.0f) : cudaErrorNotReady;
}

cudaError_t cudaFree(void *block) {
  if (block) {
    cudaDeviceSynchronize();
    mock::release_device_block(block);
  }
  return cudaSuccess;
}

cudaError_t cudaFreeAsync(void *block, cudaStream_t stream) {
  if (block)
    mock::enqueue(stream, [=] { mock::release_device_block(block); });
  return cudaSuccess;
}

cudaError_t cudaDeviceReset() {
  cudaDeviceSynchronize();
  for (auto [_, block] : std::map(mock::blocks))
    if (block.space == mock::Space::device || block.space == mock::Space::managed)
      mock::release_device_block(block.start());
  return cudaSuccess;
}
