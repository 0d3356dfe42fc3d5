// Runs one dispatch of kernel number argv[1]. A workgroup's invocations take turns, from one barrier or
// SIMD-group function to the next.
//
// Standard input holds u32 values: the workgroup counts (3), the workgroup size (3), the bytes of threadgroup
// memory and the number of buffers; then for each buffer its slot, its size and its bytes.
// A slot with the bit ARGUMENTS is an argument buffer. It holds the u64 slots of buffers that came before it, and 0
// for a gap. The slot CONSTANTS holds the function constants.
// Standard output gets the bytes of each buffer afterwards.

#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include "invocation.h"

using metal::uint3;
using metal::detail::SIMD_WIDTH;

namespace {
const size_t STACK = 4 << 20;
const unsigned SECONDS = 60;
// Metal has 31 slots. The others are for the buffers that only an argument buffer points to.
const int SLOTS = 128, CONSTANTS = SLOTS - 1, MOST_FRAMES = 256;
const uint ARGUMENTS = 1u << 31;

enum State { READY, AT_BARRIER, AT_MEETING, DONE };

// A thread's call of a SIMD-group function. `frames` identifies the call by its chain of return
// addresses, innermost first.
struct Meeting {
  void* frames[MOST_FRAMES];
  int depth;
  const void* own;
  size_t size;
  char* all;
  uint active;
};

struct Constant {
  uint index;
  char type[4];
  ulong bits;
};

struct Fiber {
  ucontext_t context;
  wgsl_invocation invocation;
  void* stack;
  State state;
  Meeting meeting;
};

wgsl_kernel chosen;
ucontext_t scheduler;
Fiber* running;
void* buffers[SLOTS];
uint sizes[SLOTS], slots[SLOTS], buffer_count, shape[7];
// The buffers as they were when the fragment was discarded.
void* kept[SLOTS];
bool is_discarded;

uint word() {
  uint value;
  if (fread(&value, sizeof value, 1, stdin) != 1) exit(2);
  return value;
}

// Allocates memory that is not zero, so that a read of something that was never written shows.
void* garbage(size_t size) { return memset(aligned_alloc(256, size + 256), 0xcd, size + 256); }

// It runs before the initializers of the kernels' constants, which read the function constants.
__attribute__((constructor(101))) void read_input() {
  alarm(SECONDS);
  for (uint& number : shape) number = word();
  buffer_count = word();
  for (uint i = 0; i < buffer_count; i++) {
    uint marked = word(), slot = slots[i] = marked & ~ARGUMENTS;
    sizes[slot] = word();
    if (fread(buffers[slot] = garbage(sizes[slot]), 1, sizes[slot], stdin) != sizes[slot]) exit(2);
    for (uint at = 0; marked & ARGUMENTS && at < sizes[slot] / 8; at++) {
      ulong target = static_cast<ulong*>(buffers[slot])[at];
      static_cast<void**>(buffers[slot])[at] = target ? buffers[target] : nullptr;
    }
  }
}

uint3 position(uint index, uint3 size) { return uint3(index % size.x, index / size.x % size.y, index / size.x / size.y); }

void enter() {
  chosen(running->invocation);
  running->state = DONE;
}

void wait(State state) {
  running->state = state;
  swapcontext(&running->context, &scheduler);
}

// Says which of two calls comes first in the program. Unoptimized code is laid out in source order,
// so it is enough to compare the return addresses.
int compare(const Meeting& a, const Meeting& b) {
  for (int i = 1; i <= a.depth && i <= b.depth; i++) {
    void *ours = a.frames[a.depth - i], *theirs = b.frames[b.depth - i];
    if (ours != theirs) return ours < theirs ? -1 : 1;
  }
  return 0;
}

// Completes the earliest call at which threads of a SIMD group wait, so that those threads can
// catch up with the rest. Returns whether there was such a call.
bool hold_meeting(Fiber* group, uint count) {
  const Meeting* first = nullptr;
  for (uint i = 0; i < count; i++) {
    if (group[i].state == AT_MEETING && (!first || compare(group[i].meeting, *first) < 0)) first = &group[i].meeting;
  }
  uint active = 0;
  for (uint i = 0; i < count; i++) active |= (group[i].state == AT_MEETING && !compare(group[i].meeting, *first)) << i;
  for (uint i = 0; i < count; i++) {
    if (!(active >> i & 1)) continue;
    Meeting& meeting = group[i].meeting;
    memset(meeting.all, 0xcd, SIMD_WIDTH * meeting.size);
    for (uint j = 0; j < count; j++) {
      if (active >> j & 1) memcpy(meeting.all + j * meeting.size, group[j].meeting.own, meeting.size);
    }
    meeting.active = active;
    group[i].state = READY;
  }
  return active;
}

// Makes some waiting threads ready, unless all are done. A barrier opens once no SIMD group can go on.
bool wake(Fiber* fibers, uint count) {
  bool is_any_ready = false;
  for (uint i = 0; i < count; i += SIMD_WIDTH) is_any_ready |= hold_meeting(fibers + i, metal::min(count - i, SIMD_WIDTH));
  if (is_any_ready) return true;
  for (uint i = 0; i < count; i++) {
    if (fibers[i].state != AT_BARRIER) continue;
    fibers[i].state = READY;
    is_any_ready = true;
  }
  return is_any_ready;
}

void run_workgroup(Fiber* fibers, uint3 size, wgsl_invocation invocation) {
  uint count = size.x * size.y * size.z;
  invocation.threads_per_simdgroup = SIMD_WIDTH;
  invocation.simdgroups_per_threadgroup = (count + SIMD_WIDTH - 1) / SIMD_WIDTH;
  for (uint i = 0; i < count; i++) {
    Fiber& fiber = fibers[i];
    invocation.thread_index_in_threadgroup = i;
    invocation.thread_index_in_simdgroup = i % SIMD_WIDTH;
    invocation.simdgroup_index_in_threadgroup = i / SIMD_WIDTH;
    invocation.thread_position_in_threadgroup = position(i, size);
    invocation.thread_position_in_grid = invocation.threadgroup_position_in_grid * size + position(i, size);
    fiber.invocation = invocation;
    fiber.state = READY;
    if (!fiber.stack) fiber.stack = malloc(STACK);
    getcontext(&fiber.context);
    fiber.context.uc_stack = {.ss_sp = fiber.stack, .ss_size = STACK};
    fiber.context.uc_link = &scheduler;
    makecontext(&fiber.context, enter, 0);
  }
  do {
    for (running = fibers; running < fibers + count; running++) {
      if (running->state == READY) swapcontext(&scheduler, &running->context);
    }
  } while (wake(fibers, count));
}
}  // namespace

void metal::threadgroup_barrier(mem_flags) { wait(AT_BARRIER); }

void metal::simdgroup_barrier(mem_flags) { simd_all(true); }

uint metal::detail::lane() { return running->invocation.thread_index_in_simdgroup; }

uint metal::detail::meet(const void* own, size_t size, void* all) {
  Meeting& meeting = running->meeting;
  meeting = {.own = own, .size = size, .all = static_cast<char*>(all)};
  meeting.depth = backtrace(meeting.frames, MOST_FRAMES);
  METAL_DEFINED_IF(meeting.depth < MOST_FRAMES);
  wait(AT_MEETING);
  return meeting.active;
}

bool metal::detail::read_function_constant(uint index, char kind, uint size, ulong* bits) {
  const Constant* all = static_cast<const Constant*>(buffers[CONSTANTS]);
  for (uint i = 0; i < sizes[CONSTANTS] / sizeof(Constant); i++) {
    if (all[i].index != index) continue;
    METAL_DEFINED_IF(all[i].type[0] == kind && (kind == 'b' || uint(atoi(all[i].type + 1)) == 8 * size));
    *bits = all[i].bits;
    return true;
  }
  return false;
}

bool metal::detail::is_helper() { return is_discarded; }

// A fragment function is the only invocation of its run, so the state of a discard can be global.
// The thread runs on as a helper, and is killed if it takes over a second of CPU time to end.
void metal::discard_fragment() {
  if (is_discarded) return;
  is_discarded = true;
  for (int i = 0; i < SLOTS; i++) kept[i] = buffers[i] ? memcpy(malloc(sizes[i]), buffers[i], sizes[i]) : nullptr;
  itimerval limit = {.it_value = {.tv_sec = 1}};
  setitimer(ITIMER_VIRTUAL, &limit, nullptr);
}

int main(int, char** argv) {
  chosen = wgsl_kernels[atoi(argv[1])];
  uint3 counts(shape[0], shape[1], shape[2]), size(shape[3], shape[4], shape[5]);
  uint shared_size = shape[6];
  Fiber* fibers = static_cast<Fiber*>(calloc(size.x * size.y * size.z, sizeof(Fiber)));
  for (uint i = 0; i < counts.x * counts.y * counts.z; i++) {
    wgsl_invocation invocation = {};
    invocation.threadgroup_position_in_grid = position(i, counts);
    invocation.threadgroups_per_grid = counts;
    invocation.buffers = buffers;
    invocation.shared = garbage(shared_size);
    run_workgroup(fibers, size, invocation);
    free(invocation.shared);
  }
  free(fibers);
  for (uint i = 0; i < buffer_count; i++) fwrite((is_discarded ? kept : buffers)[slots[i]], 1, sizes[slots[i]], stdout);
}
