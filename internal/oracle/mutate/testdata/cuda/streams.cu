#include "mistake.h"

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }

cudaStream_t first, second, loner;
cudaEvent_t event;
int *managed, *pinned, *device;

void managed_memory_needs_a_wait() {
  *managed = 0;
  append<<<1, 1, 0, first>>>(managed, 1);
  cudaStreamSynchronize(mistake("other-stream") ? second : first); // shows: status 3
  expect(*managed == 1);
}

void legacy_stream_orders_blocking_streams() {
  *managed = 0;
  append<<<1, 1, 0, mistake("non-blocking") ? loner : first>>>(managed, 1); // shows: status 3
  append<<<1, 1>>>(managed, 2);
  append<<<1, 1, 0, second>>>(managed, 3);
  cudaStreamSynchronize(second);
  expect(*managed == 123);
}

// The host waits for the streams in the order of their work, which hides the race from the first order.
void event_orders_streams() {
  *managed = 0;
  if (mistake("early-record")) // shows: status 3
    cudaEventRecord(event, first);
  append<<<1, 1, 0, first>>>(managed, 1);
  if (!mistake("early-record"))
    cudaEventRecord(event, first);
  if (!mistake("no-event-wait")) // shows: status 3
    cudaStreamWaitEvent(second, event);
  append<<<1, 1, 0, second>>>(managed, 2);
  cudaStreamSynchronize(first);
  cudaStreamSynchronize(second);
  expect(*managed == 12);
}

// Only running a whole stream first shows this race.
void older_stream_waits_for_newer() {
  *managed = 0;
  append<<<1, 1, 0, first>>>(device, 0);
  append<<<1, 1, 0, second>>>(managed, 1);
  cudaEventRecord(event, second);
  if (!mistake("overtaking")) // shows: status 3
    cudaStreamWaitEvent(first, event);
  append<<<1, 1, 0, first>>>(managed, 2);
  cudaDeviceSynchronize();
  expect(*managed == 12);
}

void only_pinned_copies_are_late() {
  int pageable;
  int *source = mistake("pinned-source") ? pinned : &pageable; // shows: status 3
  int *target = mistake("pinned-target") ? pinned : &pageable; // shows: status 3
  *source = 7;
  cudaMemcpyAsync(device, source, sizeof(int), cudaMemcpyHostToDevice, first);
  *source = *target = 0;
  cudaMemcpyAsync(target, device, sizeof(int), cudaMemcpyDeviceToHost, first);
  expect(*target == 7);
}

void run() {
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaStreamCreateWithFlags(&loner, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  cudaMallocManaged(&managed, sizeof(int));
  cudaMallocHost(&pinned, sizeof(int));
  cudaMallocAsync(&device, sizeof(int), first);

  managed_memory_needs_a_wait();
  legacy_stream_orders_blocking_streams();
  event_orders_streams();
  older_stream_waits_for_newer();
  only_pinned_copies_are_late();

  cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost, first);
  cudaFreeAsync(device, mistake("free-on-other-stream") ? second : first); // shows: heap-use-after-free
  if (!mistake("pinned-freed")) // shows: heap-use-after-free
    cudaDeviceSynchronize();
  cudaFreeHost(pinned);
}
