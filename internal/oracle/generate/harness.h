// Runs many generated programs in one executable, each in a process of its own.
//
// The host offload device can reach host memory and does not mind a leaked mapping. So that such
// faults show as they do on a GPU, the programs' heap is closed while a kernel runs, each block
// ends at a closed page, and freeing a block that is still mapped ends the run.
#include <ctype.h>
#include <omp-tools.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_BLOCKS = 256, MAX_ARGUMENTS = 12, FREED_WHILE_MAPPED = 3, WAIT_SECONDS = 60 };

static char *pages[MAX_BLOCKS];
static int page_count;

static void *guarded_malloc(size_t size) {
  size_t page = getpagesize();
  char *start = (char *)mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start, page, PROT_READ | PROT_WRITE);
  pages[page_count++] = start;
  return memset(start + page - size, 0x5a, size);
}

// Returns 0 for a block that is not guarded.
static int guarded_free(void *block) {
  size_t page = getpagesize();
  char *start = (char *)block - (size_t)block % page;
  for (int i = 0; i < page_count; i++) {
    if (pages[i] != start) continue;
    for (unsigned *element = (unsigned *)block; (char *)element < start + page; element++)
      if (omp_target_is_present(element, omp_get_default_device())) _exit(FREED_WHILE_MAPPED);
    pages[i] = pages[--page_count];
    mprotect(start, page, PROT_NONE);
    return 1;
  }
  return 0;
}

static void around_kernel(ompt_scope_endpoint_t endpoint, ompt_data_t *target, ompt_id_t *operation, unsigned teams) {
  for (int i = 0; i < page_count; i++)
    mprotect(pages[i], getpagesize(), endpoint == ompt_scope_begin ? PROT_NONE : PROT_READ | PROT_WRITE);
}

static int start_watching(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  ompt_set_callback_t set_callback = (ompt_set_callback_t)lookup("ompt_set_callback");
  set_callback(ompt_callback_target_submit_emi, (ompt_callback_t)around_kernel);
  return 1;
}

static void stop_watching(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t tool = {start_watching, stop_watching};
  return &tool;
}

// Prints the program's number and the wait status of one run. An argument such as NAME=1 goes into the environment.
static void run(int number, int (*program)(int, char **), const char *arguments) {
  if (fork() == 0) {
    char *argv[MAX_ARGUMENTS] = {strdup("program")};
    int argc = 1;
    for (char *word = strtok(strdup(arguments), " "); word; word = strtok(NULL, " ")) {
      if (isupper(*word)) putenv(word);
      else argv[argc++] = word;
    }
    alarm(WAIT_SECONDS);
    _exit(program(argc, argv));
  }
  int status = -1;
  wait(&status);
  printf("%d %d\n", number, status);
  fflush(stdout);
}

#ifdef __cplusplus
// The runtime uses operator new too, and needs its blocks while a kernel runs. So a block is guarded
// only if it has the size of an array and this executable asks for it.
extern "C" char __executable_start, etext;

static void *allocate_for(void *caller, size_t size) {
  bool ours = caller >= &__executable_start && caller < &etext;
  return ours && size == ARRAY_ELEMENTS * sizeof(unsigned) ? guarded_malloc(size) : malloc(size);
}

// The other forms of delete end in this one.
void operator delete(void *block) noexcept {
  if (!guarded_free(block)) free(block);
}
void *operator new(size_t size) { return allocate_for(__builtin_return_address(0), size); }
void *operator new[](size_t size) { return allocate_for(__builtin_return_address(0), size); }
#else
#define malloc guarded_malloc
#define free guarded_free
#endif
