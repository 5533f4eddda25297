#include <stdlib.h>
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_event *cl_event;
enum { OUT_OF_ORDER = 1, QUEUE_PROPERTIES = 0x1093, EXECUTION_STATUS = 0x11d3, COMPLETE = 0 };
#define EVENTS unsigned, const cl_event *, cl_event *
cl_command_queue clCreateCommandQueue(void *, void *, unsigned long, int *);
cl_command_queue clCreateCommandQueueWithProperties(void *, void *, const unsigned long *, int *);
int clEnqueueWriteBuffer(cl_command_queue, cl_mem, unsigned, size_t, size_t, const void *, EVENTS);
int clEnqueueReadBuffer(cl_command_queue, cl_mem, unsigned, size_t, size_t, void *, EVENTS);
void *clEnqueueMapBuffer(cl_command_queue, cl_mem, unsigned, unsigned long, size_t, size_t, EVENTS, int *);
int clEnqueueUnmapMemObject(cl_command_queue, cl_mem, void *, EVENTS);
int clEnqueueFillBuffer(cl_command_queue, cl_mem, const void *, size_t, size_t, size_t, EVENTS);
int clEnqueueTask(cl_command_queue, void *, EVENTS), clEnqueueBarrierWithWaitList(cl_command_queue, EVENTS);
int clFinish(cl_command_queue), clFlush(cl_command_queue), clReleaseCommandQueue(cl_command_queue);
int clWaitForEvents(unsigned, const cl_event *), clGetEventInfo(cl_event, unsigned, size_t, void *, size_t *);
int clSetKernelArg(void *, unsigned, size_t, const void *);

static int h[2];

void flush_and_release_do_not_wait(cl_command_queue q, cl_mem m) {
  int value = 1;
  clEnqueueWriteBuffer(q, m, 0, 0, sizeof value, &value, 0, NULL, NULL); // want: async-local-escape error
  clFlush(q);
  clReleaseCommandQueue(q);
}

int blocking_read_completes_an_ordered_queue(cl_command_queue q, cl_mem m) {
  int in = 1, out;
  clEnqueueWriteBuffer(q, m, 0, 0, sizeof in, &in, 0, NULL, NULL);
  clEnqueueReadBuffer(q, m, 1, 0, sizeof out, &out, 0, NULL, NULL);
  return out;
}

int but_not_an_unordered_one(void *context, cl_mem m) {
  cl_command_queue q = clCreateCommandQueue(context, NULL, OUT_OF_ORDER, NULL);
  clEnqueueReadBuffer(q, m, 0, 0, 4, &h[0], 0, NULL, NULL);
  clEnqueueReadBuffer(q, m, 1, 4, 4, &h[1], 0, NULL, NULL);
  return h[0]; // want: async-host-access error
}

int wait_list_orders_it(void *context, cl_mem m, void *kernel) {
  unsigned long properties[] = {QUEUE_PROPERTIES, OUT_OF_ORDER, 0};
  cl_command_queue q = clCreateCommandQueueWithProperties(context, NULL, properties, NULL);
  cl_event first, second;
  clEnqueueReadBuffer(q, m, 0, 0, 4, &h[0], 0, NULL, &first);
  clEnqueueReadBuffer(q, m, 0, 4, 4, &h[1], 0, NULL, NULL);
  clEnqueueTask(q, kernel, 1, &first, &second);
  clWaitForEvents(1, &second);
  int sum = h[0];
  return sum + h[1]; // want: async-host-access
}

int barrier_orders_it(void *context, cl_mem m) {
  cl_command_queue q = clCreateCommandQueue(context, NULL, OUT_OF_ORDER, NULL);
  clEnqueueReadBuffer(q, m, 0, 0, 4, &h[0], 0, NULL, NULL);
  clEnqueueBarrierWithWaitList(q, 0, NULL, NULL);
  clEnqueueReadBuffer(q, m, 1, 4, 4, &h[1], 0, NULL, NULL);
  return h[0] + h[1];
}

int array_of_events_one_short(cl_command_queue q, cl_mem m) {
  cl_event events[2];
  for (int i = 0; i < 2; i++)
    clEnqueueReadBuffer(q, m, 0, 4 * i, 4, &h[i], 0, NULL, &events[i]);
  clWaitForEvents(1, events);
  int sum = h[0];
  return sum + h[1]; // want: async-host-access
}

int status_polled(cl_command_queue q, cl_mem m) {
  cl_event done;
  int value, status;
  clEnqueueReadBuffer(q, m, 0, 0, sizeof value, &value, 0, NULL, &done);
  do
    clGetEventInfo(done, EXECUTION_STATUS, sizeof status, &status, NULL);
  while (status != COMPLETE);
  return value;
}

int map_used_too_soon(cl_command_queue q, cl_mem m) {
  int *p = clEnqueueMapBuffer(q, m, 0, 1, 0, 16, 0, NULL, NULL, NULL);
  return p[0]; // want: async-host-access
}

int map_used_in_time(cl_command_queue q, cl_mem m) {
  int *p = clEnqueueMapBuffer(q, m, 1, 1, 0, 16, 0, NULL, NULL, NULL);
  int first = p[0];
  clEnqueueUnmapMemObject(q, m, p, 0, NULL, NULL);
  return first;
}

void patterns_and_arguments_are_copied(cl_command_queue q, cl_mem m, void *kernel) {
  int zero = 0;
  clEnqueueFillBuffer(q, m, &zero, sizeof zero, 0, 16, 0, NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof zero, &zero);
  clEnqueueTask(q, kernel, 0, NULL, NULL);
}

int failed_call_queued_nothing(cl_command_queue q, cl_mem m) {
  int value = 1, error = clEnqueueWriteBuffer(q, m, 0, 0, sizeof value, &value, 0, NULL, NULL);
  if (error != 0)
    return error;
  return clFinish(q);
}
