typedef struct handle *handle;
handle legacy_queue(int), new_queue(int, int);
void legacy_receive(handle, int *), legacy_drain(handle), loose_receive(handle, int *);
void receive(handle, int *), added_drain_all(void);
int x, seen;

void blocking(void) { legacy_receive(legacy_queue(1), &x); legacy_drain(0); seen = x; }
void not_blocking(void) { legacy_receive(legacy_queue(0), &x); legacy_drain(0); seen = x; } // want: async-host-access
void in_order(void) { receive(0, &x); receive(0, &x); }
void out_of_order(void) { loose_receive(0, &x); loose_receive(0, &x); } // want: missing-depend
void same_api(void) { receive(new_queue(0, 0), &x); added_drain_all(); seen = x; }
void another_api(void) { legacy_receive(0, &x); added_drain_all(); seen = x; } // want: async-host-access
