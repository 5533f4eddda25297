// unsafe: table[0:6]
int table[64];
#pragma omp declare target link(table)
void bump(void) {
#pragma omp target map(table[5]) // want: link-offset-section
  table[5]++;
}
