// A program's own function is followed, even if it has an intrinsic's name.
int samples[8];

static int max(int first, int last) {
  int largest = samples[first]; // want: stale-host-read
  return largest > last ? largest : last;
}

int main(void) {
#pragma omp target enter data map(to : samples)
#pragma omp target
  samples[0] = 3;
  int largest = max(0, 7);
#pragma omp target exit data map(delete : samples)
  return largest;
}
