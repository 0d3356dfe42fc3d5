// Common, integer, relational, math, geometric and packing functions.
// All arguments must have the same type. Where Metal leaves a result undefined, these trap.
#pragma once

namespace metal {
#define METAL_FOR(kind) template <class V, METAL_WHEN(detail::kind<V>)>
#define METAL_EACH(...) { return detail::make<V>([&](int i) { __VA_ARGS__; }); }
#define METAL_1(kind, name, ...) \
  METAL_FOR(kind) V name(V p) METAL_EACH(auto a = detail::at(p, i); return __VA_ARGS__)
#define METAL_2(kind, name, ...) \
  METAL_FOR(kind) V name(V p, V q) METAL_EACH(auto a = detail::at(p, i), b = detail::at(q, i); return __VA_ARGS__)
#define METAL_3(kind, name, ...) \
  METAL_FOR(kind) V name(V p, V q, V r) \
  METAL_EACH(auto a = detail::at(p, i), b = detail::at(q, i), c = detail::at(r, i); return __VA_ARGS__)
#define METAL_LIBM(name) METAL_1(is_float, name, __builtin_##name(double(a)))
#define METAL_DEFINED_IF(condition) ((condition) ? void() : __builtin_trap())

METAL_LIBM(acos) METAL_LIBM(acosh) METAL_LIBM(asin) METAL_LIBM(asinh) METAL_LIBM(atan) METAL_LIBM(atanh)
METAL_LIBM(ceil) METAL_LIBM(cos) METAL_LIBM(cosh) METAL_LIBM(exp) METAL_LIBM(exp2) METAL_LIBM(floor)
METAL_LIBM(log) METAL_LIBM(log2) METAL_LIBM(rint) METAL_LIBM(sin) METAL_LIBM(sinh)
METAL_LIBM(sqrt) METAL_LIBM(tan) METAL_LIBM(tanh) METAL_LIBM(trunc)
METAL_1(is_float, rsqrt, 1 / __builtin_sqrt(double(a)))
METAL_1(is_float, fract, a - floor(a))
METAL_1(is_float, sign, (a > 0) - (a < 0))
METAL_1(is_number, abs, a <= 0 ? 0 - a : a)
METAL_2(is_float, atan2, __builtin_atan2(double(a), double(b)))
METAL_2(is_float, fmod, __builtin_fmod(double(a), double(b)))
METAL_2(is_float, powr, __builtin_pow(double(a), double(b)))
METAL_2(is_float, step, b < a ? 0 : 1)
METAL_2(is_number, max, a != a || a < b ? b : a)
METAL_2(is_number, min, a != a || b < a ? b : a)
METAL_3(is_number, clamp, METAL_DEFINED_IF(!(b > c)), min(max(a, b), c))
METAL_3(is_float, fma, double(a) * double(b) + double(c))
METAL_3(is_float, mix, a + (b - a) * c)
METAL_FOR(is_float) V saturate(V a) { return clamp(a, V(0), V(1)); }
METAL_FOR(is_float) V smoothstep(V low, V high, V x) {
  for (int i = 0; i < detail::width<V>; i++) METAL_DEFINED_IF(detail::at(low, i) < detail::at(high, i));
  V t = saturate((x - low) / (high - low));
  return t * t * (V(3) - V(2) * t);
}
METAL_FOR(is_float) V ldexp(V a, detail::with<V, int> power)
METAL_EACH(return __builtin_ldexp(double(detail::at(a, i)), detail::at(power, i)))
METAL_FOR(is_float) V frexp(V a, thread detail::with<V, int>& power) {
  int* powers = reinterpret_cast<thread int*>(&power);
  return detail::make<V>([&](int i) { return __builtin_frexp(double(detail::at(a, i)), powers + i); });
}
METAL_FOR(is_float) V modf(V a, thread detail::same<V>& whole) { return a - (whole = trunc(a)); }

// Metal has the functions of bits for all integers, but Chiaro calls them only with 32 bits.
METAL_1(is_word, clz, a ? __builtin_clz(a) : 32)
METAL_1(is_word, ctz, a ? __builtin_ctz(a) : 32)
METAL_1(is_word, popcount, __builtin_popcount(a))
METAL_1(is_word, reverse_bits, __builtin_bitreverse32(a))
METAL_2(is_integer, addsat, __builtin_elementwise_add_sat(a, b))
METAL_FOR(is_word) V extract_bits(V a, uint offset, uint bits) {
  METAL_DEFINED_IF(ulong(offset) + bits <= 32);
  return bits ? V(detail::with<V, uint>(a) << (32 - offset - bits)) >> (32 - bits) : V(0);
}
METAL_FOR(is_word) V insert_bits(V a, V field, uint offset, uint bits) {
  METAL_DEFINED_IF(ulong(offset) + bits <= 32);
  ulong mask = ((1ul << bits) - 1) << offset;
  return detail::make<V>([&](int i) { return (detail::at(a, i) & ~mask) | (ulong(detail::at(field, i)) << offset & mask); });
}

METAL_FOR(is_any) V select(V no, V yes, detail::with<V, bool> which)
METAL_EACH(return detail::at(detail::at(which, i) ? yes : no, i))
METAL_FOR(is_bool) bool any(V a) {
  for (int i = 0; i < detail::width<V>; i++) if (detail::at(a, i)) return true;
  return false;
}
METAL_FOR(is_bool) bool all(V a) { return !any(V(!a)); }

#define METAL_GEOMETRIC template <class T, int N, METAL_WHEN(detail::is_float<T>)>
METAL_GEOMETRIC T dot(vec<T, N> a, vec<T, N> b) {
  T sum = a[0] * b[0];
  for (int i = 1; i < N; i++) sum += a[i] * b[i];
  return sum;
}
METAL_GEOMETRIC T length(vec<T, N> a) { return sqrt(dot(a, a)); }
METAL_GEOMETRIC T distance(vec<T, N> a, vec<T, N> b) { return length(a - b); }
METAL_GEOMETRIC vec<T, N> normalize(vec<T, N> a) { return a / length(a); }
METAL_GEOMETRIC vec<T, N> faceforward(vec<T, N> n, vec<T, N> i, vec<T, N> r) { return n * T(dot(r, i) < 0 ? 1 : -1); }
METAL_GEOMETRIC vec<T, N> reflect(vec<T, N> i, vec<T, N> n) { return i - T(2) * dot(n, i) * n; }
METAL_GEOMETRIC vec<T, N> refract(vec<T, N> i, vec<T, N> n, T ratio) {
  T k = 1 - ratio * ratio * (1 - dot(n, i) * dot(n, i));
  return k < 0 ? vec<T, N>(0) : ratio * i - (ratio * dot(n, i) + sqrt(k)) * n;
}
template <class T> vec<T, 3> cross(vec<T, 3> a, vec<T, 3> b) {
  return {T(a.y * b.z - a.z * b.y), T(a.z * b.x - a.x * b.z), T(a.x * b.y - a.y * b.x)};
}

#define METAL_PACKING(name, N, Field, lowest, scale)                                            \
  inline uint pack_float_to_##name(vec<float, N> v) {                                           \
    Field fields[N];                                                                            \
    for (int i = 0; i < N; i++) fields[i] = Field(rint(clamp(v[i], lowest, 1.0f) * scale));     \
    return __builtin_bit_cast(uint, fields);                                                    \
  }                                                                                             \
  inline vec<float, N> unpack_##name##_to_float(uint word) {                                    \
    return detail::make<vec<float, N>>([&](int i) { return max(Field(word >> 32 / N * i) / scale, lowest); }); \
  }
METAL_PACKING(unorm4x8, 4, uchar, 0.0f, 255.0f) METAL_PACKING(snorm4x8, 4, int8_t, -1.0f, 127.0f)
METAL_PACKING(unorm2x16, 2, ushort, 0.0f, 65535.0f) METAL_PACKING(snorm2x16, 2, short, -1.0f, 32767.0f)

METAL_FOR(is_float) V dfdx(V);
METAL_FOR(is_float) V dfdy(V);
METAL_FOR(is_float) V fwidth(V);
// The thread runs on as a helper, whose writes to buffers are dropped.
void discard_fragment();
}  // namespace metal
