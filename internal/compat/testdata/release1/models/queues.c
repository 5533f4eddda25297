typedef struct handle *handle;
handle new_queue(int, int), new_graph(void), captured(handle);
void send(handle, int *), send_two(handle, int *, int *), receive(handle, int *), receive_blocking(handle, int *, int);
void start(int *, handle *), receive_after(handle, int *, handle), record(handle, handle), fence(handle);
void run(handle, void (*)(int *), int *), move_between(int *, int *, int, int), receive_as_task(int *);
void send_certain(handle, int *), send_likely(handle, int *), send_unportable(handle, int *);
void send_harmless(handle, int *), send_staged(handle, int *), page_lock(int *);
void drain(handle), await(handle), await_many(handle *, int), drain_all(void), abandon(handle);
void capture(handle), replay(handle, handle, handle), replay_many(handle *, int), wipe(handle);
int try_receive(handle, int *), host_device(void), *get_pinned(int);

// Each function touches x or y on the host, which is a fault while an operation has them.
int x, y, seen;
#define QUEUES handle q = new_queue(0, 0), other = new_queue(0, 0), e = new_queue(0, 0)

void reads(void) { QUEUES; send(q, &x); x = 1; } // want: async-host-access error
void only_reads(void) { QUEUES; send(q, &x); seen = x; }
void reads_a_list(void) { QUEUES; send_two(q, &x, &y); y = 1; } // want: async-host-access
void writes(void) { QUEUES; receive(q, &x); seen = x; } // want: async-host-access

void waits(void) { QUEUES; receive(q, &x); drain(q); seen = x; }
void waits_for_another(void) { QUEUES; receive(q, &x); drain(other); seen = x; } // want: async-host-access
void waits_for_all(void) { QUEUES; receive(q, &x); drain_all(); seen = x; }
void blocks(void) { QUEUES; receive_blocking(q, &x, 1); seen = x; }
void does_not_block(void) { QUEUES; receive_blocking(q, &x, 0); seen = x; } // want: async-host-access
void fails(void) { QUEUES; if (try_receive(q, &x) < 0) seen = x; }
void does_not_fail(void) { QUEUES; if (try_receive(q, &x) >= 0) seen = x; } // want: async-host-access
void synchronous(void) { receive(new_queue(0, 1), &x); seen = x; }

void new_event(void) { handle a, b; start(&x, &a); start(&y, &b); await(a); seen = x; }
void another_event(void) { handle a, b; start(&x, &a); start(&y, &b); await(a); seen = y; } // want: async-host-access
void many_events(void) { handle e[2]; start(&x, e); start(&y, e + 1); await_many(e, 2); seen = x + y; }
void recorded_event(void) { QUEUES; receive(q, &x); record(q, e); await(e); seen = x; }

void in_order(void) { QUEUES; receive(q, &x); receive(q, &x); }
void out_of_order(void) { handle q = new_queue(1, 0); receive(q, &x); receive(q, &x); } // want: missing-depend
void barrier(void) { handle q = new_queue(1, 0); receive(q, &x); fence(q); receive(q, &x); }
void after(void) { QUEUES; start(&x, &e); receive_after(q, &x, e); }

static void set(int *p) { *p = 1; }
void runs(void) { QUEUES; run(q, set, &x); seen = x; } // want: async-host-access

void certain(void) { QUEUES; send_certain(q, &x); x = 1; } // want: async-host-access error
void likely(void) { QUEUES; send_likely(q, &x); x = 1; } // want: async-host-access warning
void unportable(void) { QUEUES; send_unportable(q, &x); x = 1; } // want: async-host-access note
void harmless(void) { QUEUES; send_harmless(q, &x); x = 1; }
void pageable(void) { QUEUES; send_staged(q, &x); x = 1; } // want: async-host-access warning
void page_locked(void) { QUEUES; page_lock(&x); send_staged(q, &x); x = 1; } // want: async-host-access error
void pinned(void) { QUEUES; int *p = get_pinned(4); send_staged(q, p); *p = 1; } // want: async-host-access error
void weakened(void) { handle e; start(&x, &e); abandon(e); seen = x; } // want: async-host-access warning

void from_a_device(void) { int a, b = 0; move_between(&a, &b, host_device(), 0); } // want: wrong-address-space
void to_a_device(void) { int a, b = 0; move_between(&a, &b, 0, host_device()); } // want: wrong-address-space

void task(void) { receive_as_task(&x); seen = x; } // want: async-host-access
void task_awaited(void) {
  receive_as_task(&x);
#pragma omp taskwait
  seen = x;
}

#define CAPTURED QUEUES; capture(q); receive(q, &x); handle graph = captured(q)

void only_captured(void) { CAPTURED; seen = x; }
void launched(void) { CAPTURED; replay(graph, other, e); drain(q); seen = x; } // want: async-host-access
void launched_and_drained(void) { CAPTURED; replay(graph, other, e); drain(other); seen = x; }
void launched_and_awaited(void) { CAPTURED; replay(graph, other, e); await(e); seen = x; }
void reset(void) { CAPTURED; wipe(graph); replay(graph, other, e); seen = x; }
void only_recorded(void) { receive(new_graph(), &x); seen = x; }
void recorded_and_launched(void) { handle g = new_graph(); receive(g, &x); replay_many(&g, 1); seen = x; } // want: async-host-access
void its_own_event(void) { handle g = new_graph(); receive(g, &x); replay_many(&g, 1); await(g); seen = x; }
