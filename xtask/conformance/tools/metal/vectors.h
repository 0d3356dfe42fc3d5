// Vectors and packed vectors.
#pragma once

namespace metal {
template <class T, int N> struct vec;
template <class T> struct packed_vec3;

namespace detail {
template <bool, class T = void> struct when {};
template <class T> struct when<true, T> { typedef T type; };
#define METAL_WHEN(...) typename ::metal::detail::when<(__VA_ARGS__), int>::type = 0

template <class T> struct shape {
  typedef T scalar;
  static constexpr int width = __is_arithmetic(T) ? 1 : 0;
  template <class U> using with = U;
};
template <class T, int N> struct shape<vec<T, N>> {
  typedef T scalar;
  static constexpr int width = N;
  template <class U> using with = vec<U, N>;
};
template <class V> using scalar = typename shape<plain<V>>::scalar;
template <class V, class U> using with = typename shape<plain<V>>::template with<U>;
template <class V> using same = typename when<true, V>::type;
template <class V> constexpr int width = shape<plain<V>>::width;
template <class V> constexpr bool is_float = __is_floating_point(scalar<V>);
template <class V> constexpr bool is_bool = __is_same(scalar<V>, bool);
template <class V> constexpr bool is_integer = __is_integral(scalar<V>) && !is_bool<V>;
template <class V> constexpr bool is_word = is_integer<V> && sizeof(scalar<V>) == 4;
template <class V> constexpr bool is_number = is_float<V> || is_integer<V>;
template <class V> constexpr bool has_bits = is_integer<V> || is_bool<V>;
template <class V> constexpr bool is_any = width<V> > 0;

template <class V> scalar<V> at(const V& v, int i) {
  if constexpr (width<V> == 1) return v; else return v.e[i];
}
// The scalar or vector whose component i is f(i).
template <class V, class F> V make(F f) {
  if constexpr (width<V> == 1) return V(f(0));
  else {
    V v{};
    for (int i = 0; i < width<V>; i++) v.e[i] = scalar<V>(f(i));
    return v;
  }
}

// The components of vectors are not promoted. So those of 16 bits are worked on in a wider type of their
// own sign, and a signed result that does not fit is an overflow.
template <class T> auto widen(T a) {
  if constexpr (__is_same(plain<T>, ushort)) return uint(a); else return a;
}
template <class T, class U> T narrow(U wide) {
  if constexpr (__is_same(T, short)) if (wide != T(wide)) __builtin_trap();
  return T(wide);
}

// A vector of three has a fourth component, which every copy of it writes.
template <class T, int N> struct parts;
template <class T> struct alignas(2 * sizeof(T)) parts<T, 2> { union { T e[2]; struct { T x, y; }; }; };
template <class T> struct alignas(4 * sizeof(T)) parts<T, 3> { union { T e[4]; struct { T x, y, z; }; }; };
template <class T> struct alignas(4 * sizeof(T)) parts<T, 4> { union { T e[4]; struct { T x, y, z, w; }; }; };
}  // namespace detail

#define METAL_SWIZZLE(name, n, ...)                                      \
  vec<T, n> get_##name() const volatile { return {__VA_ARGS__}; }        \
  __declspec(property(get = get_##name)) vec<T, n> name;
#define METAL_SWIZZLE4(a, b, c, d) METAL_SWIZZLE(a##b##c##d, 4, this->a, this->b, this->c, this->d)
#define METAL_SWIZZLE3(a, b, c)                                          \
  METAL_SWIZZLE(a##b##c, 3, this->a, this->b, this->c)                   \
  METAL_SWIZZLE4(a, b, c, x) METAL_SWIZZLE4(a, b, c, y) METAL_SWIZZLE4(a, b, c, z) METAL_SWIZZLE4(a, b, c, w)
#define METAL_SWIZZLE2(a, b)                                             \
  METAL_SWIZZLE(a##b, 2, this->a, this->b)                               \
  METAL_SWIZZLE3(a, b, x) METAL_SWIZZLE3(a, b, y) METAL_SWIZZLE3(a, b, z) METAL_SWIZZLE3(a, b, w)
#define METAL_SWIZZLE1(a) METAL_SWIZZLE2(a, x) METAL_SWIZZLE2(a, y) METAL_SWIZZLE2(a, z) METAL_SWIZZLE2(a, w)

// Each operator takes only the component types that Apple's specification allows it, in the section
// "Scalar and Vector Operators".
#define METAL_ONLY(kind, op) static_assert(detail::kind<T>, "Metal has no `" #op "` for such a vector");
#define METAL_BINARY(kind, op, R)                                        \
  friend vec<R, N> operator op(vec a, vec b) {                           \
    METAL_ONLY(kind, op)                                                 \
    vec<R, N> v{};                                                       \
    for (int i = 0; i < N; i++)                                          \
      v.e[i] = detail::narrow<R>(detail::widen(a.e[i]) op detail::widen(b.e[i])); \
    return v;                                                            \
  }
#define METAL_ASSIGNING(kind, op) METAL_BINARY(kind, op, T) void operator op##=(vec b) { *this = *this op b; }
#define METAL_UNARY(kind, op)                                            \
  vec operator op() const {                                              \
    METAL_ONLY(kind, op)                                                 \
    return detail::make<vec>([&](int i) { return op this->e[i]; });      \
  }

// Metal's vectors are built in, and so can be `volatile`. These are templates, which keeps copies trivial.
#define METAL_VOLATILE(name)                                                                     \
  template <class = void> name(const volatile name& other) : name(const_cast<const name&>(other)) {} \
  template <class = void> void operator=(const name& other) volatile { *const_cast<name*>(this) = other; } \
  volatile T& operator[](size_t i) volatile { return this->e[i]; }                               \
  T operator[](size_t i) const volatile { return this->e[i]; }

template <class T, int N> struct vec : detail::parts<T, N> {
  vec() = default;
  // Only a scalar converts to a vector implicitly.
  template <class U, METAL_WHEN(detail::width<U> == 1)> vec(U all) : detail::parts<T, N>{} {
    for (int i = 0; i < N; i++) this->e[i] = T(all);
  }
  template <class U> explicit vec(vec<U, N> other) : detail::parts<T, N>{} {
    for (int i = 0; i < N; i++) this->e[i] = T(other.e[i]);
  }
  template <class... A, METAL_WHEN(sizeof...(A) > 1 && (detail::width<A> + ...) == N &&
                                   ((detail::width<A> == 1 || __is_same(detail::scalar<A>, T)) && ...))>
  vec(A... pieces) : detail::parts<T, N>{} {
    int next = 0;
    (append(next, pieces), ...);
  }
  template <class A> void append(int& next, A piece) {
    for (int i = 0; i < detail::width<A>; i++) this->e[next++] = T(detail::at(piece, i));
  }
  T& operator[](size_t i) { return this->e[i]; }
  T operator[](size_t i) const { return this->e[i]; }
  METAL_VOLATILE(vec)

  METAL_SWIZZLE1(x) METAL_SWIZZLE1(y) METAL_SWIZZLE1(z) METAL_SWIZZLE1(w)
  METAL_ASSIGNING(is_number, +) METAL_ASSIGNING(is_number, -) METAL_ASSIGNING(is_number, *)
  METAL_ASSIGNING(is_number, /) METAL_ASSIGNING(is_integer, %)
  METAL_ASSIGNING(has_bits, &) METAL_ASSIGNING(has_bits, |) METAL_ASSIGNING(has_bits, ^)
  METAL_BINARY(is_any, ==, bool) METAL_BINARY(is_any, !=, bool)
  METAL_BINARY(is_number, <, bool) METAL_BINARY(is_number, <=, bool)
  METAL_BINARY(is_number, >, bool) METAL_BINARY(is_number, >=, bool)
  METAL_BINARY(is_bool, &&, bool) METAL_BINARY(is_bool, ||, bool)
  METAL_UNARY(is_number, -) METAL_UNARY(is_integer, ~) METAL_UNARY(is_bool, !)
};

// The two sides of a shift may differ in sign, but two vectors must have components of one size.
#define METAL_SHIFT(op)                                                                          \
  template <class T, int N, class V, METAL_WHEN(detail::width<V> == 1 || detail::width<V> == N)> \
  vec<T, N> operator op(vec<T, N> a, V b) {                                                      \
    METAL_ONLY(is_integer, op)                                                                   \
    static_assert(detail::width<V> == 1 || sizeof(detail::scalar<V>) == sizeof(T));              \
    for (int i = 0; i < N; i++) if (ulong(detail::at(b, i)) >= 8 * sizeof(T)) __builtin_trap();  \
    return detail::make<vec<T, N>>([&](int i) { return a.e[i] op detail::at(b, i); });           \
  }                                                                                              \
  template <class T, int N, class V> void operator op##=(vec<T, N>& a, V b) { a = a op b; }
METAL_SHIFT(<<) METAL_SHIFT(>>)

template <class T> struct packed_vec3 {
  union { T e[3]; struct { T x, y, z; }; };
  packed_vec3() = default;
  packed_vec3(T all) : e{all, all, all} {}
  packed_vec3(T x, T y, T z) : e{x, y, z} {}
  packed_vec3(vec<T, 3> v) : e{v.x, v.y, v.z} {}
  operator vec<T, 3>() const { return vec<T, 3>(x, y, z); }
  T& operator[](size_t i) { return e[i]; }
  T operator[](size_t i) const { return e[i]; }
  METAL_VOLATILE(packed_vec3)
  template <class = void> operator vec<T, 3>() const volatile { return vec<T, 3>(x, y, z); }
};

// The vector types are instantiated here, so that the precompiled header already holds them.
#define METAL_VECTORS(T)                                                          \
  typedef vec<T, 2> T##2;                                                         \
  typedef vec<T, 3> T##3;                                                         \
  typedef vec<T, 4> T##4;                                                         \
  static_assert(sizeof(T##2) == 2 * sizeof(T) && alignof(T##2) == 2 * sizeof(T)); \
  static_assert(sizeof(T##3) == 4 * sizeof(T) && alignof(T##3) == 4 * sizeof(T)); \
  static_assert(sizeof(T##4) == 4 * sizeof(T) && alignof(T##4) == 4 * sizeof(T));
#define METAL_PACKED(T)                 \
  typedef packed_vec3<T> packed_##T##3; \
  static_assert(sizeof(packed_##T##3) == 3 * sizeof(T) && alignof(packed_##T##3) == sizeof(T));
METAL_VECTORS(bool) METAL_VECTORS(int) METAL_VECTORS(uint) METAL_VECTORS(half) METAL_VECTORS(float)
METAL_VECTORS(short) METAL_VECTORS(ushort) METAL_VECTORS(long) METAL_VECTORS(ulong)
METAL_PACKED(int) METAL_PACKED(uint) METAL_PACKED(half) METAL_PACKED(float)
METAL_PACKED(short) METAL_PACKED(ushort) METAL_PACKED(long) METAL_PACKED(ulong)

template <class To, class From, METAL_WHEN(sizeof(To) == sizeof(From))> To as_type(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}
}  // namespace metal
