// Barriers and atomics.
// Invocations take turns on one thread, so an atomic needs no lock.
#pragma once

namespace metal {
enum class mem_flags { mem_none, mem_device, mem_threadgroup, mem_texture = 4, mem_object_data = 8 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
void threadgroup_barrier(mem_flags);
void simdgroup_barrier(mem_flags);

enum memory_order { memory_order_relaxed };
template <class T> struct atomic {
  atomic() = default;
  atomic(const atomic&) = delete;
  T held;
};
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
typedef atomic<ulong> atomic_ulong;
typedef atomic<float> atomic_float;

namespace detail {
template <class T> constexpr bool is_word_or_float = is_word<T> || is_float<T>;

// Whether the thread has discarded its fragment.
bool is_helper();

template <class T> T exchange(atomic<T>* p, same<T> value) {
  T old = p->held;
  if (!is_helper()) p->held = value;
  return old;
}
}  // namespace detail

// Each function takes the types `T` for which `kind` holds. Only device memory has floats and 64 bits.
#define METAL_ATOMIC(space, kind, name, ...)                                       \
  template <class T, METAL_WHEN(detail::kind<T>)>                                  \
  T atomic_##name##_explicit(space atomic<T>* p, detail::same<T> b, memory_order) { \
    [[maybe_unused]] T a = p->held;                                                \
    return detail::exchange<T>(p, T(__VA_ARGS__));                                 \
  }
#define METAL_ATOMICS(space, kind)                                                                          \
  METAL_ATOMIC(space, kind, exchange, b) METAL_ATOMIC(space, is_word, fetch_xor, a ^ b)                     \
  METAL_ATOMIC(space, is_word, fetch_add, uint(a) + uint(b))                                                \
  METAL_ATOMIC(space, is_word, fetch_sub, uint(a) - uint(b))                                                \
  METAL_ATOMIC(space, is_word, fetch_and, a & b) METAL_ATOMIC(space, is_word, fetch_or, a | b)              \
  METAL_ATOMIC(space, is_word, fetch_max, a < b ? b : a)                                                    \
  METAL_ATOMIC(space, is_word, fetch_min, b < a ? b : a)                                                    \
  template <class T, METAL_WHEN(detail::kind<T>)>                                                           \
  T atomic_load_explicit(const space atomic<T>* p, memory_order) { return p->held; }                        \
  template <class T, METAL_WHEN(detail::kind<T>)>                                                           \
  void atomic_store_explicit(space atomic<T>* p, detail::same<T> value, memory_order) {                     \
    detail::exchange<T>(p, value);                                                                          \
  }                                                                                                         \
  template <class T, METAL_WHEN(detail::kind<T>)> bool atomic_compare_exchange_weak_explicit(               \
      space atomic<T>* p, thread detail::same<T>* expected, detail::same<T> value, memory_order, memory_order) { \
    bool is_equal = p->held == *expected;                                                                   \
    if (is_equal) detail::exchange<T>(p, value); else *expected = p->held;                                  \
    return is_equal;                                                                                        \
  }
METAL_ATOMICS(device, is_word_or_float)
METAL_ATOMIC(device, is_float, fetch_add, a + b) METAL_ATOMIC(device, is_float, fetch_sub, a - b)
#ifdef __OPENCL_CPP_VERSION__
METAL_ATOMICS(threadgroup, is_word)
#endif

inline void atomic_max_explicit(device atomic_ulong* p, ulong b, memory_order) { detail::exchange<ulong>(p, max(ulong(p->held), b)); }
inline void atomic_min_explicit(device atomic_ulong* p, ulong b, memory_order) { detail::exchange<ulong>(p, min(ulong(p->held), b)); }
}  // namespace metal
