// safe: table[0:first + (n << 1)]
int table[64];
#pragma omp declare target link(table)
void peek(int first, int n, int *out) {
#pragma omp target map(to: table[first:n << 1]) map(from: out[0:1]) // want: link-offset-section
  *out = table[first];
}
