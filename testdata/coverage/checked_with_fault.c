// A kernel in which a fault is found has been checked.
int main(void) {
  double storage[8], *a = storage;
#pragma omp target // kernel: checked
  a[0] = 1; // want: unmapped-pointer
}
