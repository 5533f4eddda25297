int table[64], late[4];
#pragma omp declare target link(table)

__attribute__((destructor)) static void shut_down(void) {
#pragma omp target exit data map(release : late) // want: offload-at-exit
}

int main(void) {
  int head;
#pragma omp target map(to : table[16 : 8]) map(from : head) // want: link-offset-section
  head = table[16];
#pragma omp target enter data map(to : late)
  return head;
}
