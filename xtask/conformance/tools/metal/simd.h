// SIMD-group and quad-group functions. A group has 8 threads, as on lavapipe, where the expected
// results come from.
#pragma once

namespace metal {
namespace detail {
constexpr uint SIMD_WIDTH = 8;

// The arguments that the threads of a group have passed to one call. `active` is the mask of those
// threads, and the values of the others are garbage.
template <class V> struct lanes {
  V values[SIMD_WIDTH];
  uint active, own;
};

// Waits for the group, fills `all` with the `size` bytes of each thread, and returns the mask of those threads.
uint meet(const void* own, size_t size, void* all);
uint lane();

template <class V> lanes<plain<V>> gather(V own) {
  static_assert(sizeof(scalar<V>) < 8, "SIMD-group functions take no `long` or `ulong`");
  lanes<plain<V>> group;
  group.active = meet(&own, sizeof own, group.values);
  group.own = lane();
  return group;
}

// Folds the values of the active threads before `end`, or gives `empty` if there are none.
template <class V, class F> V fold(V own, uint end, V empty, F combine) {
  auto group = gather(own);
  V result = empty;
  bool is_first = true;
  for (uint i = 0; i < end; i++) {
    if (!(group.active >> i & 1)) continue;
    if (is_first) result = group.values[i]; else result = combine(result, group.values[i]);
    is_first = false;
  }
  return result;
}

// Sums and products of integers wrap.
template <class V> using wrapping = with<V, uint>;
template <class V> V sum(V a, V b) {
  if constexpr (is_float<V>) return a + b; else return V(wrapping<V>(a) + wrapping<V>(b));
}
template <class V> V product(V a, V b) {
  if constexpr (is_float<V>) return a * b; else return V(wrapping<V>(a) * wrapping<V>(b));
}
}  // namespace detail

#define METAL_FOLD(kind, name, end, empty, ...) \
  METAL_FOR(kind) V name(V own) { return detail::fold<V>(own, end, V(empty), [](V a, V b) { return __VA_ARGS__; }); }
#define METAL_ACROSS(kind, name, ...) METAL_FOLD(kind, name, detail::SIMD_WIDTH, 0, __VA_ARGS__)
#define METAL_SCANS(name, empty)                                                                      \
  METAL_ACROSS(is_number, simd_##name, detail::name<V>(a, b))                                         \
  METAL_FOLD(is_number, simd_prefix_exclusive_##name, detail::lane(), empty, detail::name<V>(a, b))   \
  METAL_FOLD(is_number, simd_prefix_inclusive_##name, detail::lane() + 1, empty, detail::name<V>(a, b))
METAL_ACROSS(is_integer, simd_and, a & b) METAL_ACROSS(is_integer, simd_or, a | b)
METAL_ACROSS(is_integer, simd_xor, a ^ b) METAL_ACROSS(is_number, simd_broadcast_first, a)
METAL_ACROSS(is_number, simd_max, max(a, b)) METAL_ACROSS(is_number, simd_min, min(a, b))
METAL_SCANS(sum, 0) METAL_SCANS(product, 1)

// A lane outside the group gives the thread its own value.
#define METAL_FROM_LANE(name, ...)                                    \
  METAL_FOR(is_number) V name(V own, ushort n) {                      \
    auto group = detail::gather(own);                                 \
    uint source = __VA_ARGS__;                                        \
    return source < detail::SIMD_WIDTH ? group.values[source] : own;  \
  }
METAL_FROM_LANE(simd_broadcast, n) METAL_FROM_LANE(simd_shuffle, n) METAL_FROM_LANE(simd_shuffle_xor, group.own ^ n)
METAL_FROM_LANE(simd_shuffle_down, group.own + n) METAL_FROM_LANE(simd_shuffle_up, group.own - n)
METAL_FROM_LANE(quad_broadcast, group.own / 4 * 4 + n) METAL_FROM_LANE(quad_shuffle_xor, group.own ^ n)

struct simd_vote {
  typedef ulong vote_t;
  explicit operator vote_t() const { return bits; }
  vote_t bits;
};
// The bits from the size of the group upwards are garbage.
inline simd_vote simd_ballot(bool vote) {
  return {0xcdcdcdcdcdcdcdcdul << detail::SIMD_WIDTH | simd_or(uint(vote) << detail::lane())};
}
inline bool simd_all(bool vote) { return simd_and(uint(vote)); }
inline bool simd_any(bool vote) { return simd_or(uint(vote)); }
inline bool simd_is_first() { return simd_broadcast_first(detail::lane()) == detail::lane(); }
}  // namespace metal
