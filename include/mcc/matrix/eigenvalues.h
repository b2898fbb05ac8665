// Part of <mcc/matrix.h>: the eigenvalues and eigenvectors of a symmetric matrix.

// The symmetric matrix that has the lower half of `a`.
__mat_inline auto __mat_mirrored(auto a) {
  enum { N = mat_rows(a), SMALL = __mat_unrolls(N <= 8) };
  mat(__mat_element(a), N, 1) places;
#pragma unroll if(SMALL)
  for (int i = 0; i < N; i++) places[i][0] = i;
  return __mat_if_less((__typeof__(a))places, (__typeof__(a))mat_transpose(places), mat_transpose(a), a);
}

// Householder's reflections leave only `diagonal` and the elements `beside` it. If `q` is not null,
// it is multiplied by them.
__mat_inline void __mat_tridiagonalize(auto a, auto *diagonal, auto *beside, auto *q) {
  typedef __mat_element(a) T;
  enum { N = mat_rows(a), SMALL = __mat_unrolls(N <= 5) };
  typedef mat(T, N, 1) Column;
  Column places;
#pragma unroll if(SMALL)
  for (int i = 0; i < N; i++) places[i][0] = i;
#pragma unroll if(SMALL)
  for (int k = 0; k < N; k++) {
    const T head = k + 1 < N ? a[k + 1][k] : 0;
    diagonal[k] = a[k][k], beside[k] = head;
    if (k + 2 >= N) continue;
    const Column tail = __mat_if_less((Column)(k + 1), places, mat_column(a, k), (Column)0);
    const T square = mat_dot(tail, tail);
    if (square < (T)(sizeof(T) == 4 ? 0x1p-100 : 0x1p-900)) continue;
    const T length = beside[k] = -__builtin_elementwise_copysign(__mat_root(square + head * head), head);
    const T weight = 1 / (length * (length - head));
    const Column v = __builtin_elementwise_if_equal((Column)(k + 1), places, (Column)(head - length), tail);
    const Column p = a * v * weight, w = p - v * (mat_dot(p, v) * weight / 2);
    a -= v * mat_transpose(w) + w * mat_transpose(v);
    if (q) *q -= *q * v * weight * mat_transpose(v);
  }
}

// One QL step with Wilkinson's shift, on the rows from `first` to `last`: rotations chase a bulge upward.
__mat_inline void __mat_ql_step(auto *d, auto *e, int first, int last, auto *q) {
  typedef __typeof__(*d) T;
  const T half = (d[first + 1] - d[first]) / 2, square = e[first] * e[first];
  const T shift = d[first] - square / (half + __builtin_elementwise_copysign(__mat_root(half * half + square), half));
  T x = d[last] - shift, bulge = e[last - 1], lower = d[last], beside = bulge;
  for (int i = last - 1; i >= first; i--) {
    const T squares = x * x + bulge * bulge, length = __mat_root(squares);
    // The division does not wait for the root.
    const T inverse = 1 / squares;
    T cosine = x * inverse * length, sine = bulge * inverse * length;
    if (__builtin_expect(squares < (T)(sizeof(T) == 4 ? 0x1p-120 : 0x1p-1000), 0)) cosine = 1, sine = 0;
    if (i + 1 < last) e[i + 1] = length;
    const T change = sine * (d[i] - lower) + cosine * (2 * beside);
    d[i + 1] = lower + sine * change, lower = d[i] - sine * change;
    x = cosine * change - beside;
    if (i > first) bulge = sine * e[i - 1], beside = cosine * e[i - 1];
    if (q) {
      const auto left = mat_column(*q, i), right = mat_column(*q, i + 1);
      mat_column(*q, i) = left * cosine - right * sine;
      mat_column(*q, i + 1) = left * sine + right * cosine;
    }
  }
  d[first] = lower, e[first] = x;
}

// The eigenvalues of `a`, whose largest element is near 1. If `q` is not null, it gets the vectors.
__mat_inline auto __mat_diagonalize(auto a, auto *q) {
  typedef __mat_element(a) T;
  enum { N = mat_rows(a) };
  T d[N], e[N];
  __mat_tridiagonalize(a, d, e, q);
  const T least = sizeof(T) == 4 ? 0x1p-40 : 0x1p-200;
  for (int first = 0, steps = 0; first < N - 1 && steps < 40 * N; steps++) {
    int last = first;
    while (last < N - 1 && __builtin_elementwise_abs(e[last]) >
           (__builtin_elementwise_abs(d[last]) + __builtin_elementwise_abs(d[last + 1])) * (__mat_epsilon(T) / 2) + least)
      last++;
    if (last == first)
      first++;
    else
      __mat_ql_step(d, e, first, last, q);
  }
#pragma nounroll
  for (int i = 0; i < N - 1; i++) {
    int smallest = i;
#pragma nounroll
    for (int j = i + 1; j < N; j++) smallest = d[j] < d[smallest] ? j : smallest;
    const T value = d[smallest];
    d[smallest] = d[i], d[i] = value;
    if (q) {
      const auto column = mat_column(*q, smallest);
      mat_column(*q, smallest) = mat_column(*q, i), mat_column(*q, i) = column;
    }
  }
  return mat_load(d, N, 1);
}

// The cubic's outermost root is well conditioned, and comes from a formula. The other two may be
// close, so their distance is taken from what is left of `a` without that root's part.
__mat_inline auto __mat_three_eigenvalues(auto a) {
  typedef __mat_element(a) T;
  const T mean = mat_trace(a) * (T)(1.0 / 3), x = a[0][0] - mean, y = a[1][1] - mean, z = a[2][2] - mean;
  const T xy = a[1][0], xz = a[2][0], yz = a[2][1];
  const T square = (x * x + y * y + z * z + 2 * (xy * xy + xz * xz + yz * yz)) * (T)(1.0 / 6);
  if (square < __mat_epsilon(T) * __mat_epsilon(T) / 64) return (mat(T, 3, 1))mean;
  const T determinant = x * (y * z - yz * yz) - xy * (xy * z - yz * xz) + xz * (xy * yz - y * xz);
  const T radius = 2 * __mat_root(square), ratio = __builtin_elementwise_abs(determinant) / (radius * square);
  // Solves 4c^3 - 3c = r by a polynomial and one step of Halley's method.
  const T r = ratio > 1 ? 1 : ratio, r2 = r * r;
  T c = (T)0.8660259131 + (T)0.1666260214 * r +
        r2 * ((T)-0.0475812505 + (T)0.0220550682 * r + r2 * ((T)-0.0091424400 + (T)0.0020171971 * r));
  const T miss = (4 * c * c - 3) * c - r, slope = 12 * c * c - 3;
  c -= miss * slope / (slope * slope - 12 * c * miss);
  const T outer = c * __builtin_elementwise_copysign(radius, determinant), middle = -outer / 2;
  // The adjugate of a - outer * I is a multiple of the projection on that eigenvector.
  const T u = x - outer, v = y - outer, w = z - outer, weight = middle / (outer * outer - square);
  const T d0 = x - middle + weight * (v * w - yz * yz), e0 = yz + weight * (xy * xz - u * yz);
  const T d1 = y - middle + weight * (u * w - xz * xz), e1 = xz + weight * (xy * yz - v * xz);
  const T d2 = z - middle + weight * (u * v - xy * xy), e2 = xy + weight * (xz * yz - w * xy);
  const T gap = __mat_root((d0 * d0 + d1 * d1 + d2 * d2) / 2 + (e0 * e0 + e1 * e1 + e2 * e2));
  const T low = middle - gap, high = middle + gap, top = outer < high ? outer : high;
  return (mat(T, 3, 1)){outer < low ? outer : low, top < low ? low : top, outer < high ? high : outer} + mean;
}

// Each scales `a` first, so that no square overflows or underflows.
__mat_inline auto mat_eigenvalues(auto a) {
  typedef __mat_element(a) T;
  __mat_require_square(a);
  __mat_require_real(T);
  const auto symmetric = __mat_mirrored(a);
  const T largest = mat_largest(mat_abs(symmetric)), scale = __mat_unit_scale(largest) + largest * 0;
  if (mat_rows(a) == 3)
    return __mat_three_eigenvalues(a * scale) / scale;
  else
    return __mat_diagonalize(symmetric * scale, (__typeof__(a) *)0) / scale;
}

__mat_inline auto mat_eigenvectors(auto a) {
  typedef __mat_element(a) T;
  __mat_require_square(a);
  __mat_require_real(T);
  const auto symmetric = __mat_mirrored(a);
  const T largest = mat_largest(mat_abs(symmetric));
  auto q = mat_identity(__typeof__(a)) + largest * 0;
  __mat_diagonalize(symmetric * __mat_unit_scale(largest), &q);
  return q;
}
