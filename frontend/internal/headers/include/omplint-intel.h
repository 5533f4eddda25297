/* The routines that Intel's omp.h has and Clang's lacks. */
#ifdef __cplusplus
extern "C" {
#endif
void *omp_target_alloc_device(__SIZE_TYPE__ size, int device);
void *omp_target_alloc_host(__SIZE_TYPE__ size, int device);
void *omp_target_alloc_shared(__SIZE_TYPE__ size, int device);
#ifdef __cplusplus
}
#endif
