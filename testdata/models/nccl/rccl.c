// With HIP's streams the same names are RCCL's.
// tolerates: device-memory-leak
#include <stddef.h>
typedef struct ihipStream_t *hipStream_t;
typedef struct ncclComm *ncclComm_t;
int hipMallocManaged(void **, size_t, unsigned), hipStreamCreate(hipStream_t *), hipStreamSynchronize(hipStream_t);
int ncclGroupStart(void), ncclGroupEnd(void), ncclRecv(void *, size_t, int, int, ncclComm_t, hipStream_t);

char waited_for_by_hip(ncclComm_t comm) {
  char *m;
  hipStream_t s;
  hipMallocManaged((void **)&m, 8, 1);
  hipStreamCreate(&s);
  ncclGroupStart();
  ncclRecv(m, 8, 0, 0, comm, s);
  ncclGroupEnd();
  hipStreamSynchronize(s);
  m[0]++;
  ncclRecv(m, 8, 0, 0, comm, s);
  return m[0]; // want: async-host-access error
}
