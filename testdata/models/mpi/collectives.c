#include <mpi.h>

#define WORLD MPI_COMM_WORLD

void count_array_dies(double *mine, double *all, const int *offsets, MPI_Request *r) {
  int counts[2] = {4, 4};
  MPI_Iallgatherv(mine, 4, MPI_DOUBLE, all, counts, offsets, MPI_DOUBLE, WORLD, r); // want: async-local-escape error
}

void count_array_of_a_blocking_call(double *mine, double *all, const int *offsets) {
  int counts[2] = {4, 4};
  MPI_Allgatherv(mine, 4, MPI_DOUBLE, all, counts, offsets, MPI_DOUBLE, WORLD);
}

double sum_read_early(double mine) {
  MPI_Request r;
  double sum;
  MPI_Iallreduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, WORLD, &r);
  double share = mine;
  share /= sum; // want: async-host-access
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  return share;
}

int only_the_root_may_read_a_broadcast(int value) {
  MPI_Request r;
  int rank, seen;
  MPI_Comm_rank(WORLD, &rank);
  MPI_Ibcast(&value, 1, MPI_INT, 0, WORLD, &r);
  if (rank == 0)
    seen = value;
  else
    seen = -value; // want: async-host-access
  MPI_Wait(&r, MPI_STATUS_IGNORE);
  return seen;
}

void only_the_root_receives_a_reduction(double mine) {
  MPI_Request r;
  int rank;
  double sum;
  MPI_Comm_rank(WORLD, &rank);
  MPI_Ireduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, 0, WORLD, &r);
  if (rank != 0)
    sum = 0;
  MPI_Wait(&r, MPI_STATUS_IGNORE);
}
