void team_warning(float *x) {
#pragma omp target teams distribute map(tofrom : x[0 : 50])
  for (int r = 0; r < 1; r++) {
    float tile[50]; // want: team-private-size warning
#pragma omp parallel for
    for (int i = 0; i < 50; i++)
      x[i] = tile[i] = x[i];
  }
}

void team_error(float *x) {
#pragma omp target teams distribute map(tofrom : x[0 : 500])
  for (int r = 0; r < 1; r++) {
    float tile[500]; // want: team-private-size error
#pragma omp parallel for
    for (int i = 0; i < 500; i++)
      x[i] = tile[i] = x[i];
  }
}

void thread_warning(float *x) {
#pragma omp target teams distribute parallel for map(tofrom : x[0 : 200])
  for (int i = 0; i < 200; i++) {
    float row[200]; // want: team-private-size warning
    x[i] = row[i] = x[i];
  }
}
