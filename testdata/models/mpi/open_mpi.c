// Open MPI's handles are pointers, and its basic types the addresses of globals.
typedef struct ompi_datatype_t *MPI_Datatype;
typedef struct ompi_request_t *MPI_Request;
extern struct ompi_predefined_datatype_t ompi_mpi_double;
#define MPI_DOUBLE ((MPI_Datatype)(void *)&ompi_mpi_double)
int MPI_Irecv(void *, int, MPI_Datatype, int, int, void *, MPI_Request *);

static double u[16];

double basic_type(void *comm, MPI_Request *r) {
  MPI_Irecv(u, 8, MPI_DOUBLE, 0, 0, comm, r);
  double sum = u[8];
  return sum + u[7]; // want: async-host-access
}

double derived_type_may_have_gaps(void *comm, MPI_Datatype column, MPI_Request *r) {
  MPI_Irecv(u, 1, column, 0, 0, comm, r);
  return u[1];
}
