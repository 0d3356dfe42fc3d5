// Runs a compute shader that Chiaro wrote for AMDGPU, compiled for this CPU instead.
//
// Standard input holds three counts (bytes of memory, workgroups, invocations in each), the memory, and
// the registers of each invocation. The memory goes to standard output afterwards.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { MEMORY = 0x10000000, SGPRS = 32, VGPRS = 3, WAVE = 64, STACK = 1 << 20 };

struct invocation {
  uint32_t registers[SGPRS + VGPRS];
  ucontext_t context;
  char *stack;
  int is_done;
};

// The harness generates this from the argument layout. It loads each argument from its registers,
// and calls the shader.
void start(const uint32_t *sgprs, const uint32_t *vgprs);
extern char __start_lds[] __attribute__((weak)), __stop_lds[] __attribute__((weak));

static struct invocation *invocations, *current;
static ucontext_t scheduler;

static void require(int holds, const char *problem) {
  if (!holds) {
    fprintf(stderr, "%s\n", problem);
    exit(1);
  }
}

// The hardware would forgive an access out of range. Here it fails, so that Chiaro's own checks are tested.
void *buffer_address(uint32_t base, uint32_t bytes, uint32_t offset, uint32_t size) {
  require((uint64_t)offset + size <= bytes, "an access lies outside its buffer");
  return (void *)(uintptr_t)(base + offset);
}

uint32_t lane(void) { return (uint32_t)(current - invocations) % WAVE; }

void barrier(void) { swapcontext(&current->context, &scheduler); }

static void run(void) {
  start(current->registers, current->registers + SGPRS);
  current->is_done = 1;
}

static void read_all(void *to, size_t bytes) {
  require(fread(to, 1, bytes, stdin) == bytes, "the input is short");
}

static void run_workgroup(uint32_t count) {
  for (char *byte = __start_lds; byte < __stop_lds; byte++) *byte = (char)0xcd;
  for (current = invocations; current < invocations + count; current++) {
    read_all(current->registers, sizeof current->registers);
    if (!current->stack) current->stack = malloc(STACK);
    getcontext(&current->context);
    current->context.uc_stack = (stack_t){.ss_sp = current->stack, .ss_size = STACK};
    current->context.uc_link = &scheduler;
    current->is_done = 0;
    makecontext(&current->context, run, 0);
  }
  // Each round takes every invocation to its next barrier.
  for (int is_busy = 1; is_busy;) {
    is_busy = 0;
    for (current = invocations; current < invocations + count; current++) {
      if (!current->is_done) swapcontext(&scheduler, &current->context);
      is_busy |= !current->is_done;
    }
  }
}

int main(void) {
  uint32_t counts[3];
  read_all(counts, sizeof counts);
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
  void *memory = mmap((void *)MEMORY, counts[0], PROT_READ | PROT_WRITE, flags, -1, 0);
  require(memory == (void *)MEMORY, "cannot map memory at a 32-bit address");
  read_all(memory, counts[0]);
  invocations = calloc(counts[2], sizeof *invocations);
  for (uint32_t group = 0; group < counts[1]; group++) run_workgroup(counts[2]);
  return fwrite(memory, 1, counts[0], stdout) != counts[0];
}
