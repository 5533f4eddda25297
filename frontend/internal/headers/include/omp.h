/* The OpenMP 6.0 interface, for analysis only: no library stands behind it. */
#ifndef OMPLINT_OMP_H
#define OMPLINT_OMP_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h> /* real programs rely on LLVM's header for this one */

#ifdef __cplusplus
#define OMPLINT_DEFAULT(value) = value
extern "C" {
#else
#define OMPLINT_DEFAULT(value)
#endif

typedef uintptr_t omp_uintptr_t;
typedef intptr_t omp_intptr_t;

/* Threads and teams */
typedef enum omp_sched_t {
  omp_sched_static = 1, omp_sched_dynamic, omp_sched_guided, omp_sched_auto, omp_sched_monotonic = 0x80000000u
} omp_sched_t;
typedef enum omp_proc_bind_t {
  omp_proc_bind_false, omp_proc_bind_true, omp_proc_bind_primary, omp_proc_bind_master = 2,
  omp_proc_bind_close, omp_proc_bind_spread
} omp_proc_bind_t;
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int), omp_set_max_active_levels(int);
void omp_set_num_teams(int), omp_set_teams_thread_limit(int);
void omp_set_schedule(omp_sched_t, int), omp_get_schedule(omp_sched_t *, int *);
int omp_get_num_threads(void), omp_get_max_threads(void), omp_get_thread_num(void), omp_get_thread_limit(void);
int omp_get_dynamic(void), omp_get_nested(void), omp_get_cancellation(void), omp_get_num_procs(void);
int omp_in_parallel(void), omp_in_final(void), omp_in_explicit_task(void), omp_get_max_task_priority(void);
int omp_get_level(void), omp_get_active_level(void), omp_get_max_active_levels(void);
int omp_get_supported_active_levels(void), omp_get_ancestor_thread_num(int), omp_get_team_size(int);
int omp_get_num_teams(void), omp_get_team_num(void), omp_get_max_teams(void), omp_get_teams_thread_limit(void);
int omp_is_free_agent(void), omp_ancestor_is_free_agent(int);

/* Affinity */
omp_proc_bind_t omp_get_proc_bind(void);
int omp_get_num_places(void), omp_get_place_num(void), omp_get_place_num_procs(int), omp_get_partition_num_places(void);
void omp_get_place_proc_ids(int, int *), omp_get_partition_place_nums(int *);
void omp_set_affinity_format(const char *), omp_display_affinity(const char *);
size_t omp_get_affinity_format(char *, size_t), omp_capture_affinity(char *, size_t, const char *);

/* Locks, events and dependences */
typedef struct omp_lock_t { void *opaque; } omp_lock_t;
typedef struct omp_nest_lock_t { void *opaque; } omp_nest_lock_t;
typedef enum omp_sync_hint_t {
  omp_sync_hint_none, omp_sync_hint_uncontended, omp_sync_hint_contended,
  omp_sync_hint_nonspeculative = 4, omp_sync_hint_speculative = 8,
  omp_lock_hint_none = 0, omp_lock_hint_uncontended, omp_lock_hint_contended,
  omp_lock_hint_nonspeculative = 4, omp_lock_hint_speculative = 8
} omp_sync_hint_t, omp_lock_hint_t;
typedef enum omp_event_handle_t { omplint_widest_event = UINTPTR_MAX } omp_event_handle_t;
typedef void *omp_depend_t;
void omp_init_lock(omp_lock_t *), omp_destroy_lock(omp_lock_t *), omp_set_lock(omp_lock_t *), omp_unset_lock(omp_lock_t *);
void omp_init_nest_lock(omp_nest_lock_t *), omp_destroy_nest_lock(omp_nest_lock_t *);
void omp_set_nest_lock(omp_nest_lock_t *), omp_unset_nest_lock(omp_nest_lock_t *);
void omp_init_lock_with_hint(omp_lock_t *, omp_sync_hint_t), omp_init_nest_lock_with_hint(omp_nest_lock_t *, omp_sync_hint_t);
int omp_test_lock(omp_lock_t *), omp_test_nest_lock(omp_nest_lock_t *);
void omp_fulfill_event(omp_event_handle_t);

/* Devices */
enum { omp_initial_device = -1, omp_invalid_device = -2 };
void omp_set_default_device(int);
int omp_get_default_device(void), omp_get_num_devices(void), omp_get_device_num(void);
int omp_get_initial_device(void), omp_is_initial_device(void);
int omp_get_device_from_uid(const char *);
const char *omp_get_uid_from_device(int);
int omp_get_max_progress_width(int), omp_get_device_num_teams(int), omp_get_device_teams_thread_limit(int);
void omp_set_device_num_teams(int, int), omp_set_device_teams_thread_limit(int, int);

/* Device memory */
void *omp_target_alloc(size_t, int);
void omp_target_free(void *, int);
int omp_target_is_present(const void *, int), omp_target_is_accessible(const void *, size_t, int);
int omp_target_associate_ptr(const void *, const void *, size_t, size_t, int), omp_target_disassociate_ptr(const void *, int);
void *omp_get_mapped_ptr(const void *, int);
int omp_target_memcpy(void *, const void *, size_t, size_t, size_t, int, int);
int omp_target_memcpy_async(void *, const void *, size_t, size_t, size_t, int, int, int, omp_depend_t *);
int omp_target_memcpy_rect(void *, const void *, size_t, int, const size_t *, const size_t *, const size_t *,
                           const size_t *, const size_t *, int, int);
int omp_target_memcpy_rect_async(void *, const void *, size_t, int, const size_t *, const size_t *, const size_t *,
                                 const size_t *, const size_t *, int, int, int, omp_depend_t *);
void *omp_target_memset(void *, int, size_t, int);
void *omp_target_memset_async(void *, int, size_t, int, int, omp_depend_t *);

/* Allocators. The llvm_ ones are LLVM's extension. */
typedef enum omp_memspace_handle_t {
  omp_null_mem_space, omp_large_cap_mem_space, omp_const_mem_space, omp_high_bw_mem_space, omp_low_lat_mem_space,
  omp_default_mem_space = 99, llvm_omp_target_host_mem_space, llvm_omp_target_shared_mem_space,
  llvm_omp_target_device_mem_space, omplint_widest_memspace = UINTPTR_MAX
} omp_memspace_handle_t;
typedef enum omp_allocator_handle_t {
  omp_null_allocator, omp_default_mem_alloc, omp_large_cap_mem_alloc, omp_const_mem_alloc, omp_high_bw_mem_alloc,
  omp_low_lat_mem_alloc, omp_cgroup_mem_alloc, omp_pteam_mem_alloc, omp_thread_mem_alloc,
  llvm_omp_target_host_mem_alloc = 100, llvm_omp_target_shared_mem_alloc, llvm_omp_target_device_mem_alloc,
  omplint_widest_allocator = UINTPTR_MAX
} omp_allocator_handle_t;
typedef enum omp_alloctrait_key_t {
  omp_atk_sync_hint = 1, omp_atk_alignment, omp_atk_access, omp_atk_pool_size, omp_atk_fallback, omp_atk_fb_data,
  omp_atk_pinned, omp_atk_partition, omp_atk_pin_device, omp_atk_preferred_device, omp_atk_device_access,
  omp_atk_target_access, omp_atk_atomic_scope, omp_atk_part_size, omp_atk_partitioner, omp_atk_partitioner_arg
} omp_alloctrait_key_t;
typedef enum omp_alloctrait_value_t {
  omp_atv_false, omp_atv_true, omp_atv_contended = 3, omp_atv_uncontended, omp_atv_serialized, omp_atv_sequential = 5,
  omp_atv_private, omp_atv_device, omp_atv_thread, omp_atv_pteam, omp_atv_cgroup, omp_atv_default_mem_fb,
  omp_atv_null_fb, omp_atv_abort_fb, omp_atv_allocator_fb, omp_atv_environment, omp_atv_nearest, omp_atv_blocked,
  omp_atv_interleaved, omp_atv_all, omp_atv_single, omp_atv_multiple, omp_atv_memspace, omp_atv_partitioner
} omp_alloctrait_value_t;
#define omp_atv_default ((omp_uintptr_t)-1)
typedef struct omp_alloctrait_t { omp_alloctrait_key_t key; omp_uintptr_t value; } omp_alloctrait_t;
omp_allocator_handle_t omp_init_allocator(omp_memspace_handle_t, int, const omp_alloctrait_t[]);
omp_allocator_handle_t omp_get_default_allocator(void);
void omp_destroy_allocator(omp_allocator_handle_t), omp_set_default_allocator(omp_allocator_handle_t);
#define OMPLINT_ALLOCATOR omp_allocator_handle_t OMPLINT_DEFAULT(omp_null_allocator)
void *omp_alloc(size_t, OMPLINT_ALLOCATOR), *omp_aligned_alloc(size_t, size_t, OMPLINT_ALLOCATOR);
void *omp_calloc(size_t, size_t, OMPLINT_ALLOCATOR), *omp_aligned_calloc(size_t, size_t, size_t, OMPLINT_ALLOCATOR);
void *omp_realloc(void *, size_t, OMPLINT_ALLOCATOR, OMPLINT_ALLOCATOR);
void omp_free(void *, OMPLINT_ALLOCATOR);
omp_memspace_handle_t omp_get_device_memspace(int, omp_memspace_handle_t);
omp_memspace_handle_t omp_get_device_and_host_memspace(int, omp_memspace_handle_t);
omp_memspace_handle_t omp_get_devices_memspace(int, const int *, omp_memspace_handle_t);
omp_memspace_handle_t omp_get_devices_and_host_memspace(int, const int *, omp_memspace_handle_t);
omp_memspace_handle_t omp_get_devices_all_memspace(omp_memspace_handle_t);
omp_memspace_handle_t omp_get_submemspace(omp_memspace_handle_t, int, const int *);
int omp_get_memspace_num_resources(omp_memspace_handle_t);
omp_allocator_handle_t omp_get_device_allocator(int, omp_memspace_handle_t);
omp_allocator_handle_t omp_get_device_and_host_allocator(int, omp_memspace_handle_t);
omp_allocator_handle_t omp_get_devices_allocator(int, const int *, omp_memspace_handle_t);
omp_allocator_handle_t omp_get_devices_and_host_allocator(int, const int *, omp_memspace_handle_t);
omp_allocator_handle_t omp_get_devices_all_allocator(omp_memspace_handle_t);

/* Interoperability */
typedef void *omp_interop_t;
#define omp_interop_none 0
typedef enum omp_interop_property_t {
  omp_ipr_first = -9, omp_ipr_targetsync = -9, omp_ipr_device_context, omp_ipr_device, omp_ipr_platform,
  omp_ipr_device_num, omp_ipr_vendor_name, omp_ipr_vendor, omp_ipr_fr_name, omp_ipr_fr_id
} omp_interop_property_t;
typedef enum omp_interop_rc_t {
  omp_irc_other = -6, omp_irc_type_str, omp_irc_type_ptr, omp_irc_type_int, omp_irc_out_of_range, omp_irc_empty,
  omp_irc_success, omp_irc_no_value
} omp_interop_rc_t;
typedef enum omp_interop_fr_t {
  omp_ifr_cuda = 1, omp_ifr_cuda_driver, omp_ifr_opencl, omp_ifr_sycl, omp_ifr_hip, omp_ifr_level_zero, omp_ifr_last
} omp_interop_fr_t;
int omp_get_num_interop_properties(const omp_interop_t);
/* The last parameter points to an int up to OpenMP 5.2, and to an omp_interop_rc_t since. */
omp_intptr_t omp_get_interop_int(const omp_interop_t, omp_interop_property_t, void *);
void *omp_get_interop_ptr(const omp_interop_t, omp_interop_property_t, void *);
const char *omp_get_interop_str(const omp_interop_t, omp_interop_property_t, void *);
const char *omp_get_interop_name(const omp_interop_t, omp_interop_property_t);
const char *omp_get_interop_type_desc(const omp_interop_t, omp_interop_property_t);
const char *omp_get_interop_rc_desc(const omp_interop_t, omp_interop_rc_t);

/* Timing and control */
typedef enum omp_pause_resource_t { omp_pause_soft = 1, omp_pause_hard, omp_pause_stop_tool } omp_pause_resource_t;
typedef enum omp_control_tool_t {
  omp_control_tool_start = 1, omp_control_tool_pause, omp_control_tool_flush, omp_control_tool_end
} omp_control_tool_t;
typedef enum omp_control_tool_result_t {
  omp_control_tool_notool = -2, omp_control_tool_nocallback, omp_control_tool_success, omp_control_tool_ignored
} omp_control_tool_result_t;
double omp_get_wtime(void), omp_get_wtick(void);
int omp_pause_resource(omp_pause_resource_t, int), omp_pause_resource_all(omp_pause_resource_t);
int omp_control_tool(int, int, void *);
void omp_display_env(int);

#ifdef __cplusplus
}
#endif
#endif
