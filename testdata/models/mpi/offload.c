// MPI reads and writes the host's copy, unless it is given a device pointer.
#include <mpi.h>

static void compute(double *a, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    a[i] = 2 * i;
}

static void send_stale(void) {
  double a[8];
#pragma omp target data map(alloc: a)
  {
    compute(a, 8);
    MPI_Send(a, 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD); // want: stale-host-read
  }
}

static void start_stale(void) {
  double a[8];
  MPI_Request r;
#pragma omp target data map(alloc: a)
  {
    compute(a, 8);
    MPI_Isend(a, 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &r); // want: stale-host-read
    MPI_Wait(&r, MPI_STATUS_IGNORE);
  }
}

static double receive_unseen(void) {
  double a[8] = {0}, first;
  MPI_Request r;
#pragma omp target data map(to: a)
  {
    MPI_Irecv(a, 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &r);
    MPI_Wait(&r, MPI_STATUS_IGNORE);
#pragma omp target map(from: first)
    first = a[0]; // want: stale-device-read
  }
  return first;
}

static double exchange_on_the_device(void) {
  double storage[16], *a = storage, first;
  MPI_Request r;
#pragma omp target data map(alloc: a[:16])
  {
    compute(a, 8);
#pragma omp target data use_device_ptr(a)
    {
      MPI_Irecv(a + 8, 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, &r);
      MPI_Send(a, 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
      MPI_Wait(&r, MPI_STATUS_IGNORE);
    }
#pragma omp target map(from: first)
    first = a[8];
  }
  return first;
}

int main(void) {
  send_stale();
  start_stale();
  return receive_unseen() != exchange_on_the_device();
}
