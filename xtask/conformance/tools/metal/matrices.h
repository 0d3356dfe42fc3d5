// Matrices. They have no compound assignments such as `*=`, and cannot be multiplied with a packed
// vector.
#pragma once

namespace metal {
template <class T, int C, int R> struct matrix {
  vec<T, R> columns[C];
  matrix() = default;
  explicit matrix(T diagonal) : columns{} {
    for (int i = 0; i < C && i < R; i++) columns[i][i] = diagonal;
  }
  template <class... V, METAL_WHEN(sizeof...(V) == C && (__is_same(detail::plain<V>, vec<T, R>) && ...))>
  matrix(V... given) : columns{given...} {}
  template <class U> explicit matrix(matrix<U, C, R> other) {
    for (int i = 0; i < C; i++) columns[i] = vec<T, R>(other[i]);
  }
#define METAL_COLUMN(space, ...)                                                       \
  space vec<T, R>& operator[](size_t i) space __VA_ARGS__ { return columns[i]; }       \
  const space vec<T, R>& operator[](size_t i) const space __VA_ARGS__ { return columns[i]; }
#ifdef __OPENCL_CPP_VERSION__
  METAL_COLUMN(thread, METAL_PREFERRED) METAL_COLUMN(device) METAL_COLUMN(threadgroup)
#else
  METAL_COLUMN(thread)
#endif

  template <class F> static matrix of(F column) {
    matrix m;
    for (int i = 0; i < C; i++) m[i] = column(i);
    return m;
  }
  friend matrix operator+(matrix a, matrix b) { return of([&](int i) { return a[i] + b[i]; }); }
  friend matrix operator-(matrix a, matrix b) { return of([&](int i) { return a[i] - b[i]; }); }
  friend matrix operator*(matrix a, T b) { return of([&](int i) { return a[i] * b; }); }
  friend matrix operator*(T a, matrix b) { return b * a; }
};

template <class T, int C, int R> vec<T, R> operator*(matrix<T, C, R> m, vec<T, C> v) {
  vec<T, R> sum = m[0] * v[0];
  for (int i = 1; i < C; i++) sum += m[i] * v[i];
  return sum;
}
template <class T, int C, int R> matrix<T, R, C> transpose(matrix<T, C, R> m) {
  return matrix<T, R, C>::of([&](int r) { return detail::make<vec<T, C>>([&](int c) { return m[c][r]; }); });
}
template <class T, int C, int R> vec<T, C> operator*(vec<T, R> v, matrix<T, C, R> m) { return transpose(m) * v; }
template <class T, int K, int R, int C> matrix<T, C, R> operator*(matrix<T, K, R> a, matrix<T, C, K> b) {
  return matrix<T, C, R>::of([&](int i) { return a * b[i]; });
}
template <class T, int N> T determinant(matrix<T, N, N> m) {
  if constexpr (N == 2) return m[0][0] * m[1][1] - m[0][1] * m[1][0];
  else {
    T sum = 0;
    for (int c = 0; c < N; c++) {
      auto rest = [&](int i) { return detail::make<vec<T, N - 1>>([&](int r) { return m[i + (i >= c)][r + 1]; }); };
      sum += (c % 2 ? -m[c][0] : m[c][0]) * determinant(matrix<T, N - 1, N - 1>::of(rest));
    }
    return sum;
  }
}

#define METAL_MATRICES(T, C) \
  typedef matrix<T, C, 2> T##C##x2; typedef matrix<T, C, 3> T##C##x3; typedef matrix<T, C, 4> T##C##x4;
METAL_MATRICES(half, 2) METAL_MATRICES(half, 3) METAL_MATRICES(half, 4)
METAL_MATRICES(float, 2) METAL_MATRICES(float, 3) METAL_MATRICES(float, 4)
}  // namespace metal
