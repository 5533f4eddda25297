enum { KiB = 1024 };

static void leaf(int depth) {
  char buffer[60 * KiB];
  buffer[0] = 1;
  if (depth)
    leaf(depth - 1);
}

void along_the_calls(void) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 8; i++) {
    char own[68 * KiB]; // want: team-private-size warning
    own[0] = 1;
    leaf(1);
  }
}

void one_after_another(void) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 8; i++) {
    {
      char first[100 * KiB];
      first[0] = 1;
    }
    leaf(1);
    leaf(1);
    char second[100 * KiB];
    second[0] = 1;
  }
}
