// What the runner gives a kernel. Each member is named for the attribute that asks for it.
#pragma once

#include <metal_stdlib>

struct wgsl_memory {
  void* bytes;
  template <class T> operator T&() const { return *static_cast<T*>(bytes); }
  template <class T> operator T*() const { return static_cast<T*>(bytes); }
};

struct wgsl_invocation {
  metal::uint3 thread_position_in_grid, thread_position_in_threadgroup;
  metal::uint3 threadgroup_position_in_grid, threadgroups_per_grid;
  uint thread_index_in_threadgroup, thread_index_in_simdgroup, threads_per_simdgroup;
  uint simdgroup_index_in_threadgroup, simdgroups_per_threadgroup;
  void** buffers;
  void* shared;
  wgsl_memory buffer(int slot) const { return {buffers[slot]}; }
  wgsl_memory threadgroup_memory(int) const { return {shared}; }
};

typedef void (*wgsl_kernel)(const wgsl_invocation&);
extern const wgsl_kernel wgsl_kernels[];
