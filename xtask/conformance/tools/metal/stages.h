// The signatures of what only some stages have: meshes and per-vertex values. Also those of the log.
#pragma once

namespace metal {
struct mesh_grid_properties { void set_threadgroups_per_grid(uint3); };

enum class topology { point, line, triangle };
template <class V, class P, size_t NV, size_t NP, topology> struct mesh {
  void set_vertex(uint, V);
  template <class Q, METAL_WHEN(__is_same(detail::plain<Q>, P))> void set_primitive(uint, Q);
  void set_primitive_count(uint);
  void set_index(uint, uchar);
};

enum class vertex_index { first, second, third };
template <class T> struct vertex_value { T get(vertex_index) const; };

// The text goes nowhere. The format must be a string literal, and each argument a scalar.
struct os_log {
#ifdef __OPENCL_CPP_VERSION__
  typedef __constant char letter;
#else
  typedef char letter;
#endif
  template <size_t N, class... A, METAL_WHEN(((detail::width<A> == 1) && ...))>
  void log_info(const letter (&)[N], A...) const {}
};
#define os_log_default ::metal::os_log()
}  // namespace metal
