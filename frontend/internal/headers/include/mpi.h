/* The commonly used part of MPI's C interface, for analysis only: no library stands behind it. */
#ifndef OMPLINT_MPI_H
#define OMPLINT_MPI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

typedef int MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_Fint, MPI_Group, MPI_Info, MPI_Message, MPI_Op, MPI_Request, MPI_Win;
typedef struct omplint_mpi_file *MPI_File;
typedef long MPI_Aint, MPI_Count, MPI_Offset;
typedef struct MPI_Status { int opaque[2], MPI_SOURCE, MPI_TAG, MPI_ERROR; } MPI_Status;
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);

/* Handles are integers. As in MPICH, the second byte of a basic datatype is its size. */
#define OMPLINT_DATATYPE(type, serial) ((MPI_Datatype)(0x4c000000 | sizeof(type) << 8 | serial))
#define MPI_CHAR OMPLINT_DATATYPE(char, 1)
#define MPI_SIGNED_CHAR OMPLINT_DATATYPE(char, 2)
#define MPI_UNSIGNED_CHAR OMPLINT_DATATYPE(char, 3)
#define MPI_BYTE OMPLINT_DATATYPE(char, 4)
#define MPI_PACKED OMPLINT_DATATYPE(char, 5)
#define MPI_C_BOOL OMPLINT_DATATYPE(char, 6)
#define MPI_CXX_BOOL OMPLINT_DATATYPE(char, 7)
#define MPI_WCHAR OMPLINT_DATATYPE(wchar_t, 8)
#define MPI_SHORT OMPLINT_DATATYPE(short, 9)
#define MPI_UNSIGNED_SHORT OMPLINT_DATATYPE(short, 10)
#define MPI_INT OMPLINT_DATATYPE(int, 11)
#define MPI_UNSIGNED OMPLINT_DATATYPE(int, 12)
#define MPI_INTEGER OMPLINT_DATATYPE(int, 13)
#define MPI_LONG OMPLINT_DATATYPE(long, 14)
#define MPI_UNSIGNED_LONG OMPLINT_DATATYPE(long, 15)
#define MPI_LONG_LONG OMPLINT_DATATYPE(long long, 16)
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_UNSIGNED_LONG_LONG OMPLINT_DATATYPE(long long, 17)
#define MPI_FLOAT OMPLINT_DATATYPE(float, 18)
#define MPI_REAL OMPLINT_DATATYPE(float, 19)
#define MPI_DOUBLE OMPLINT_DATATYPE(double, 20)
#define MPI_DOUBLE_PRECISION OMPLINT_DATATYPE(double, 21)
#define MPI_LONG_DOUBLE OMPLINT_DATATYPE(long double, 22)
#define MPI_INT8_T OMPLINT_DATATYPE(int8_t, 23)
#define MPI_INT16_T OMPLINT_DATATYPE(int16_t, 24)
#define MPI_INT32_T OMPLINT_DATATYPE(int32_t, 25)
#define MPI_INT64_T OMPLINT_DATATYPE(int64_t, 26)
#define MPI_UINT8_T OMPLINT_DATATYPE(uint8_t, 27)
#define MPI_UINT16_T OMPLINT_DATATYPE(uint16_t, 28)
#define MPI_UINT32_T OMPLINT_DATATYPE(uint32_t, 29)
#define MPI_UINT64_T OMPLINT_DATATYPE(uint64_t, 30)
#define MPI_AINT OMPLINT_DATATYPE(MPI_Aint, 31)
#define MPI_COUNT OMPLINT_DATATYPE(MPI_Count, 32)
#define MPI_OFFSET OMPLINT_DATATYPE(MPI_Offset, 33)
#define MPI_COMPLEX OMPLINT_DATATYPE(float[2], 34)
#define MPI_C_COMPLEX OMPLINT_DATATYPE(float[2], 35)
#define MPI_C_FLOAT_COMPLEX MPI_C_COMPLEX
#define MPI_CXX_FLOAT_COMPLEX OMPLINT_DATATYPE(float[2], 36)
#define MPI_DOUBLE_COMPLEX OMPLINT_DATATYPE(double[2], 37)
#define MPI_C_DOUBLE_COMPLEX OMPLINT_DATATYPE(double[2], 38)
#define MPI_CXX_DOUBLE_COMPLEX OMPLINT_DATATYPE(double[2], 39)
#define MPI_2INT OMPLINT_DATATYPE(int[2], 40)
#define MPI_FLOAT_INT OMPLINT_DATATYPE(float[2], 41)
#define MPI_DOUBLE_INT OMPLINT_DATATYPE(double[2], 42)
#define MPI_LONG_INT OMPLINT_DATATYPE(long[2], 43)

/* Macros, since programs test some of them in #if. */
#define MPI_SUCCESS 0
#define MPI_PROC_NULL (-1)
#define MPI_ANY_SOURCE (-2)
#define MPI_ROOT (-3)
#define MPI_ANY_TAG (-1)
#define MPI_UNDEFINED (-32766)
#define MPI_MAX_PROCESSOR_NAME 128
#define MPI_MAX_OBJECT_NAME 128
#define MPI_MAX_ERROR_STRING 512
#define MPI_MAX_LIBRARY_VERSION_STRING 8192
#define MPI_BSEND_OVERHEAD 96
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)-1)
#define MPI_STATUS_IGNORE ((MPI_Status *)1)
#define MPI_STATUSES_IGNORE ((MPI_Status *)1)
#define MPI_UNWEIGHTED ((int *)1)
#define MPI_FILE_NULL ((MPI_File)0)
#define MPI_COMM_NULL 0x04000000
#define MPI_COMM_WORLD 0x44000000
#define MPI_COMM_SELF 0x44000001
#define MPI_REQUEST_NULL 0x2c000000
#define MPI_DATATYPE_NULL 0x0c000000
#define MPI_INFO_NULL 0x1c000000

enum {
  MPI_GROUP_NULL = 0x100, MPI_GROUP_EMPTY, MPI_WIN_NULL, MPI_MESSAGE_NULL, MPI_ERRHANDLER_NULL, MPI_ERRORS_ARE_FATAL,
  MPI_ERRORS_RETURN, MPI_OP_NULL, MPI_MAX, MPI_MIN, MPI_SUM, MPI_PROD, MPI_LAND, MPI_BAND, MPI_LOR, MPI_BOR, MPI_LXOR,
  MPI_BXOR, MPI_MINLOC, MPI_MAXLOC, MPI_REPLACE, MPI_NO_OP, MPI_COMM_TYPE_SHARED, MPI_TAG_UB, MPI_ORDER_C,
  MPI_ORDER_FORTRAN, MPI_LOCK_EXCLUSIVE, MPI_LOCK_SHARED, MPI_SEEK_SET, MPI_SEEK_CUR, MPI_SEEK_END
};
enum { MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE };
enum { MPI_IDENT, MPI_CONGRUENT, MPI_SIMILAR, MPI_UNEQUAL };
enum {
  MPI_ERR_BUFFER = 1, MPI_ERR_COUNT, MPI_ERR_TYPE, MPI_ERR_TAG, MPI_ERR_COMM, MPI_ERR_RANK, MPI_ERR_ROOT, MPI_ERR_GROUP,
  MPI_ERR_OP, MPI_ERR_TOPOLOGY, MPI_ERR_DIMS, MPI_ERR_ARG, MPI_ERR_UNKNOWN, MPI_ERR_TRUNCATE, MPI_ERR_OTHER,
  MPI_ERR_INTERN, MPI_ERR_IN_STATUS, MPI_ERR_PENDING, MPI_ERR_REQUEST, MPI_ERR_NO_MEM, MPI_ERR_LASTCODE
};
enum {
  MPI_MODE_CREATE = 1, MPI_MODE_RDONLY = 2, MPI_MODE_WRONLY = 4, MPI_MODE_RDWR = 8, MPI_MODE_DELETE_ON_CLOSE = 16,
  MPI_MODE_UNIQUE_OPEN = 32, MPI_MODE_EXCL = 64, MPI_MODE_APPEND = 128, MPI_MODE_SEQUENTIAL = 256,
  MPI_MODE_NOCHECK = 1024, MPI_MODE_NOSTORE = 2048, MPI_MODE_NOPUT = 4096, MPI_MODE_NOPRECEDE = 8192,
  MPI_MODE_NOSUCCEED = 16384
};

/* The environment */
int MPI_Init(int *, char ***), MPI_Init_thread(int *, char ***, int, int *), MPI_Finalize(void), MPI_Abort(MPI_Comm, int);
int MPI_Initialized(int *), MPI_Finalized(int *), MPI_Query_thread(int *), MPI_Is_thread_main(int *), MPI_Pcontrol(int, ...);
int MPI_Get_version(int *, int *), MPI_Get_library_version(char *, int *), MPI_Get_processor_name(char *, int *);
int MPI_Error_string(int, char *, int *), MPI_Error_class(int, int *);
int MPI_Alloc_mem(MPI_Aint, MPI_Info, void *), MPI_Free_mem(void *);
int MPI_Info_create(MPI_Info *), MPI_Info_set(MPI_Info, const char *, const char *), MPI_Info_free(MPI_Info *);
double MPI_Wtime(void), MPI_Wtick(void);

/* Communicators, groups and topologies */
int MPI_Comm_rank(MPI_Comm, int *), MPI_Comm_size(MPI_Comm, int *), MPI_Comm_compare(MPI_Comm, MPI_Comm, int *);
int MPI_Comm_dup(MPI_Comm, MPI_Comm *), MPI_Comm_free(MPI_Comm *), MPI_Comm_create(MPI_Comm, MPI_Group, MPI_Comm *);
int MPI_Comm_create_group(MPI_Comm, MPI_Group, int, MPI_Comm *), MPI_Comm_group(MPI_Comm, MPI_Group *);
int MPI_Comm_split(MPI_Comm, int, int, MPI_Comm *), MPI_Comm_split_type(MPI_Comm, int, int, MPI_Info, MPI_Comm *);
int MPI_Comm_set_errhandler(MPI_Comm, MPI_Errhandler), MPI_Comm_get_attr(MPI_Comm, int, void *, int *);
int MPI_Comm_set_name(MPI_Comm, const char *), MPI_Comm_get_name(MPI_Comm, char *, int *);
MPI_Comm MPI_Comm_f2c(MPI_Fint);
MPI_Fint MPI_Comm_c2f(MPI_Comm);
int MPI_Group_rank(MPI_Group, int *), MPI_Group_size(MPI_Group, int *), MPI_Group_free(MPI_Group *);
int MPI_Group_incl(MPI_Group, int, const int[], MPI_Group *), MPI_Group_excl(MPI_Group, int, const int[], MPI_Group *);
int MPI_Group_translate_ranks(MPI_Group, int, const int[], MPI_Group, int[]);
int MPI_Dims_create(int, int, int[]), MPI_Cart_create(MPI_Comm, int, const int[], const int[], int, MPI_Comm *);
int MPI_Cart_coords(MPI_Comm, int, int, int[]), MPI_Cart_rank(MPI_Comm, const int[], int *);
int MPI_Cart_shift(MPI_Comm, int, int, int *, int *), MPI_Cart_get(MPI_Comm, int, int[], int[], int[]);
int MPI_Cart_sub(MPI_Comm, const int[], MPI_Comm *);
int MPI_Dist_graph_create_adjacent(MPI_Comm, int, const int[], const int[], int, const int[], const int[], MPI_Info, int, MPI_Comm *);

/* Datatypes and operators */
int MPI_Type_contiguous(int, MPI_Datatype, MPI_Datatype *), MPI_Type_vector(int, int, int, MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_hvector(int, int, MPI_Aint, MPI_Datatype, MPI_Datatype *);
int MPI_Type_indexed(int, const int[], const int[], MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_indexed_block(int, int, const int[], MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_struct(int, const int[], const MPI_Aint[], const MPI_Datatype[], MPI_Datatype *);
int MPI_Type_create_subarray(int, const int[], const int[], const int[], int, MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_resized(MPI_Datatype, MPI_Aint, MPI_Aint, MPI_Datatype *), MPI_Type_dup(MPI_Datatype, MPI_Datatype *);
int MPI_Type_commit(MPI_Datatype *), MPI_Type_free(MPI_Datatype *), MPI_Type_size(MPI_Datatype, int *);
int MPI_Type_get_extent(MPI_Datatype, MPI_Aint *, MPI_Aint *), MPI_Get_address(const void *, MPI_Aint *);
int MPI_Op_create(MPI_User_function *, int, MPI_Op *), MPI_Op_free(MPI_Op *);

/* A buffer that is read, one that is written, and the same with a count and a place for each rank. */
#define OMPLINT_IN const void *, int, MPI_Datatype
#define OMPLINT_OUT void *, int, MPI_Datatype
#define OMPLINT_IN_V const void *, const int[], const int[], MPI_Datatype
#define OMPLINT_OUT_V void *, const int[], const int[], MPI_Datatype
/* A blocking call, and its twin that returns a request. */
#define OMPLINT_PAIR(blocking, immediate, ...) int blocking(__VA_ARGS__), immediate(__VA_ARGS__, MPI_Request *)

/* Point to point */
OMPLINT_PAIR(MPI_Send, MPI_Isend, OMPLINT_IN, int, int, MPI_Comm);
OMPLINT_PAIR(MPI_Ssend, MPI_Issend, OMPLINT_IN, int, int, MPI_Comm);
OMPLINT_PAIR(MPI_Bsend, MPI_Ibsend, OMPLINT_IN, int, int, MPI_Comm);
OMPLINT_PAIR(MPI_Rsend, MPI_Irsend, OMPLINT_IN, int, int, MPI_Comm);
int MPI_Recv(OMPLINT_OUT, int, int, MPI_Comm, MPI_Status *), MPI_Irecv(OMPLINT_OUT, int, int, MPI_Comm, MPI_Request *);
int MPI_Mrecv(OMPLINT_OUT, MPI_Message *, MPI_Status *), MPI_Imrecv(OMPLINT_OUT, MPI_Message *, MPI_Request *);
int MPI_Sendrecv(OMPLINT_IN, int, int, OMPLINT_OUT, int, int, MPI_Comm, MPI_Status *);
int MPI_Sendrecv_replace(OMPLINT_OUT, int, int, int, int, MPI_Comm, MPI_Status *);
int MPI_Send_init(OMPLINT_IN, int, int, MPI_Comm, MPI_Request *), MPI_Ssend_init(OMPLINT_IN, int, int, MPI_Comm, MPI_Request *);
int MPI_Bsend_init(OMPLINT_IN, int, int, MPI_Comm, MPI_Request *), MPI_Rsend_init(OMPLINT_IN, int, int, MPI_Comm, MPI_Request *);
int MPI_Recv_init(OMPLINT_OUT, int, int, MPI_Comm, MPI_Request *);
int MPI_Probe(int, int, MPI_Comm, MPI_Status *), MPI_Iprobe(int, int, MPI_Comm, int *, MPI_Status *);
int MPI_Mprobe(int, int, MPI_Comm, MPI_Message *, MPI_Status *), MPI_Improbe(int, int, MPI_Comm, int *, MPI_Message *, MPI_Status *);
int MPI_Get_count(const MPI_Status *, MPI_Datatype, int *), MPI_Buffer_attach(void *, int), MPI_Buffer_detach(void *, int *);
int MPI_Pack(OMPLINT_IN, void *, int, int *, MPI_Comm), MPI_Unpack(const void *, int, int *, OMPLINT_OUT, MPI_Comm);
int MPI_Pack_size(int, MPI_Datatype, MPI_Comm, int *);

/* Requests */
int MPI_Start(MPI_Request *), MPI_Startall(int, MPI_Request[]), MPI_Cancel(MPI_Request *), MPI_Request_free(MPI_Request *);
int MPI_Wait(MPI_Request *, MPI_Status *), MPI_Waitall(int, MPI_Request[], MPI_Status[]);
int MPI_Waitany(int, MPI_Request[], int *, MPI_Status *), MPI_Waitsome(int, MPI_Request[], int *, int[], MPI_Status[]);
int MPI_Test(MPI_Request *, int *, MPI_Status *), MPI_Testall(int, MPI_Request[], int *, MPI_Status[]);
int MPI_Testany(int, MPI_Request[], int *, int *, MPI_Status *), MPI_Testsome(int, MPI_Request[], int *, int[], MPI_Status[]);
int MPI_Test_cancelled(const MPI_Status *, int *), MPI_Request_get_status(MPI_Request, int *, MPI_Status *);

/* Collectives */
OMPLINT_PAIR(MPI_Barrier, MPI_Ibarrier, MPI_Comm);
OMPLINT_PAIR(MPI_Bcast, MPI_Ibcast, OMPLINT_OUT, int, MPI_Comm);
OMPLINT_PAIR(MPI_Reduce, MPI_Ireduce, const void *, OMPLINT_OUT, MPI_Op, int, MPI_Comm);
OMPLINT_PAIR(MPI_Allreduce, MPI_Iallreduce, const void *, OMPLINT_OUT, MPI_Op, MPI_Comm);
OMPLINT_PAIR(MPI_Scan, MPI_Iscan, const void *, OMPLINT_OUT, MPI_Op, MPI_Comm);
OMPLINT_PAIR(MPI_Exscan, MPI_Iexscan, const void *, OMPLINT_OUT, MPI_Op, MPI_Comm);
OMPLINT_PAIR(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, const void *, OMPLINT_OUT, MPI_Op, MPI_Comm);
OMPLINT_PAIR(MPI_Reduce_scatter, MPI_Ireduce_scatter, const void *, void *, const int[], MPI_Datatype, MPI_Op, MPI_Comm);
OMPLINT_PAIR(MPI_Gather, MPI_Igather, OMPLINT_IN, OMPLINT_OUT, int, MPI_Comm);
OMPLINT_PAIR(MPI_Gatherv, MPI_Igatherv, OMPLINT_IN, OMPLINT_OUT_V, int, MPI_Comm);
OMPLINT_PAIR(MPI_Scatter, MPI_Iscatter, OMPLINT_IN, OMPLINT_OUT, int, MPI_Comm);
OMPLINT_PAIR(MPI_Scatterv, MPI_Iscatterv, OMPLINT_IN_V, OMPLINT_OUT, int, MPI_Comm);
OMPLINT_PAIR(MPI_Allgather, MPI_Iallgather, OMPLINT_IN, OMPLINT_OUT, MPI_Comm);
OMPLINT_PAIR(MPI_Allgatherv, MPI_Iallgatherv, OMPLINT_IN, OMPLINT_OUT_V, MPI_Comm);
OMPLINT_PAIR(MPI_Alltoall, MPI_Ialltoall, OMPLINT_IN, OMPLINT_OUT, MPI_Comm);
OMPLINT_PAIR(MPI_Alltoallv, MPI_Ialltoallv, OMPLINT_IN_V, OMPLINT_OUT_V, MPI_Comm);
OMPLINT_PAIR(MPI_Alltoallw, MPI_Ialltoallw, OMPLINT_IN_V const[], OMPLINT_OUT_V const[], MPI_Comm);
OMPLINT_PAIR(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, OMPLINT_IN, OMPLINT_OUT, MPI_Comm);
OMPLINT_PAIR(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, OMPLINT_IN, OMPLINT_OUT, MPI_Comm);
OMPLINT_PAIR(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, OMPLINT_IN_V, OMPLINT_OUT_V, MPI_Comm);

/* One-sided communication */
int MPI_Win_create(void *, MPI_Aint, int, MPI_Info, MPI_Comm, MPI_Win *), MPI_Win_free(MPI_Win *);
int MPI_Win_allocate(MPI_Aint, int, MPI_Info, MPI_Comm, void *, MPI_Win *);
int MPI_Win_allocate_shared(MPI_Aint, int, MPI_Info, MPI_Comm, void *, MPI_Win *);
int MPI_Win_shared_query(MPI_Win, int, MPI_Aint *, int *, void *), MPI_Win_fence(int, MPI_Win), MPI_Win_sync(MPI_Win);
int MPI_Win_lock(int, int, int, MPI_Win), MPI_Win_unlock(int, MPI_Win), MPI_Win_flush(int, MPI_Win);
int MPI_Win_lock_all(int, MPI_Win), MPI_Win_unlock_all(MPI_Win), MPI_Win_flush_all(MPI_Win);
OMPLINT_PAIR(MPI_Put, MPI_Rput, OMPLINT_IN, int, MPI_Aint, int, MPI_Datatype, MPI_Win);
OMPLINT_PAIR(MPI_Get, MPI_Rget, OMPLINT_OUT, int, MPI_Aint, int, MPI_Datatype, MPI_Win);
OMPLINT_PAIR(MPI_Accumulate, MPI_Raccumulate, OMPLINT_IN, int, MPI_Aint, int, MPI_Datatype, MPI_Op, MPI_Win);
int MPI_Fetch_and_op(const void *, void *, MPI_Datatype, int, MPI_Aint, MPI_Op, MPI_Win);

/* Files */
int MPI_File_open(MPI_Comm, const char *, int, MPI_Info, MPI_File *), MPI_File_close(MPI_File *), MPI_File_sync(MPI_File);
int MPI_File_delete(const char *, MPI_Info), MPI_File_seek(MPI_File, MPI_Offset, int);
int MPI_File_get_size(MPI_File, MPI_Offset *), MPI_File_set_size(MPI_File, MPI_Offset);
int MPI_File_set_view(MPI_File, MPI_Offset, MPI_Datatype, MPI_Datatype, const char *, MPI_Info);
#define OMPLINT_FILE(verb, ...) \
  int MPI_File_##verb(MPI_File, __VA_ARGS__, MPI_Status *), MPI_File_##verb##_all(MPI_File, __VA_ARGS__, MPI_Status *), \
      MPI_File_i##verb(MPI_File, __VA_ARGS__, MPI_Request *), MPI_File_i##verb##_all(MPI_File, __VA_ARGS__, MPI_Request *)
OMPLINT_FILE(read, OMPLINT_OUT);
OMPLINT_FILE(write, OMPLINT_IN);
OMPLINT_FILE(read_at, MPI_Offset, OMPLINT_OUT);
OMPLINT_FILE(write_at, MPI_Offset, OMPLINT_IN);

#ifdef __cplusplus
}
#endif
#endif
