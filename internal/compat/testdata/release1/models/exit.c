void brief_call(void), call_at_exit(void (*)(void));

__attribute__((destructor)) static void too_late(void) { brief_call(); } // want: offload-at-exit

int table[4];
static void handler(void) {
#pragma omp target update from(table) // want: offload-at-exit
}

int main(void) {
  call_at_exit(handler);
  brief_call();
#pragma omp target enter data map(to : table) // want: missing-exit-data
}
