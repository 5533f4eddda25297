// safe: table[0:FIRST + COUNT]
#define FIRST 16
#define COUNT 8
int table[64];
#pragma omp declare target link(table)
void peek(int *out) {
#pragma omp target map(to: table[FIRST:COUNT]) map(from: out[0:1]) // want: link-offset-section
  *out = table[FIRST];
}
