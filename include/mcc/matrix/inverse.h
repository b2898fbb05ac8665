// Part of <mcc/matrix.h>: inverses and determinants, which up to 4x4 come from cofactors.
//
// These formulas do not pivot, so their terms may cancel or leave the range. Each checks for that, and
// leaves the matrix to elimination if it would be less accurate. For a singular matrix it always would.

// Out of line, so that the formulas need no stack.
static __attribute__((__noinline__)) auto __mat_rare_determinant(auto a) { return __mat_determinant(a); }
static __attribute__((__noinline__)) auto __mat_rare_inverse(auto a) { return __mat_inverse(a); }

// Whether terms with these `squares` are at most 16 times as large as their `sum`.
#define __mat_is_accurate(sum, squares) (squares < sum * sum * 256)
// The least square of a cofactor that counts in that test, since a smaller one may have underflowed.
#define __mat_least_square(T) ((T)(sizeof(T) == 4 ? 0x1p-100 : 0x1p-900))

__mat_inline auto __mat_small_determinant(auto a) {
  typedef __mat_element(a) T;
  T sum = 0, squares = __mat_least_square(T);
  if (mat_rows(a) == 2) {
    const T taken = a[0][1] * a[1][0];
    sum = a[0][0] * a[1][1] - taken, squares += taken * taken;
  } else if (mat_rows(a) == 4) {
    // Each minor of the first two columns goes with one of the last two. The last two lanes are spare.
    typedef T Vector __attribute__((__ext_vector_type__(8)));
    const Vector left = {a[0][0], a[1][0], a[2][0], a[3][0], a[0][1], a[1][1], a[2][1], a[3][1]};
    const Vector right = {a[0][2], a[1][2], a[2][2], a[3][2], a[0][3], a[1][3], a[2][3], a[3][3]};
    const Vector p = left.s12323333 * left.s44455656, first = left.s00011212 * left.s56767777 - p;
    const Vector q = right.s31230101 * right.s67546464, second = right.s23102020 * right.s75674545 - q;
    const Vector terms = first * second, sizes = (first * first + p * p) * (second * second + q * q) + squares;
    const auto pairs = terms.s01 + terms.s23 + terms.s45;
    sum = pairs.x + pairs.y;
    return __builtin_expect(__builtin_reduce_and(__mat_is_accurate(sum, sizes)), 1) ? sum : __mat_rare_determinant(a);
  } else {
    typedef T Vector __attribute__((__ext_vector_type__(4)));
    const Vector p = {a[0][0], a[1][0], a[2][0], a[0][1]}, q = {a[0][1], a[1][1], a[2][1], a[0][2]};
    const Vector r = {a[2][1], a[0][2], a[1][2], a[2][2]};
    const Vector taken = q.zxyw * r.zwyx, cofactors = q.yzxw * r.wyzx - taken, terms = p * cofactors;
    const Vector sizes = p * p * (cofactors * cofactors + (taken * taken + squares));
    sum = terms.x + terms.y + terms.z, squares = sizes.x + sizes.y + sizes.z;
  }
  return __builtin_expect(__mat_is_accurate(sum, squares), 1) ? sum : __mat_rare_determinant(a);
}

__mat_inline auto __mat_inverse_2(auto a) {
  typedef __mat_element(a) T;
  const T kept = a[0][0] * a[1][1], sum = kept - a[0][1] * a[1][0];
  if (__builtin_expect(!__mat_is_accurate(sum, kept * kept + __mat_least_square(T)) || sum * 0 != 0, 0))
    return __mat_rare_inverse(a);
  return (__typeof__(a)){{a[1][1], -a[0][1]}, {-a[1][0], a[0][0]}} / sum;
}

// One vector holds eight of the nine elements, column by column.
__mat_inline auto __mat_inverse_3(auto a) {
  typedef __mat_element(a) T;
  typedef T Vector __attribute__((__ext_vector_type__(8)));
  // Without the fences here and below, LLVM would load smaller pieces, and take more shuffles to join them.
  const Vector first =
      __builtin_elementwise_fence((Vector){a[0][0], a[1][0], a[2][0], a[0][1], a[1][1], a[2][1], a[0][2], a[1][2]});
  const Vector last = a[2][2], taken = first.s51232040 * __builtin_shufflevector(first, last, 7, 9, 4, 11, 6, 5, 6, 7);
  const Vector cofactors = first.s42150231 * __builtin_shufflevector(first, last, 8, 7, 5, 6, 12, 3, 7, 6) - taken;
  const Vector transposed = first.s03614725;
  const Vector terms = transposed * cofactors, sum = terms.s0 + terms.s1 + terms.s2;
  const Vector squares = transposed * transposed * (cofactors * cofactors + (taken * taken + __mat_least_square(T)));
  Vector x = cofactors / sum;
  T corner = (a[0][0] * a[1][1] - a[0][1] * a[1][0]) / sum.s0;
  if (__builtin_expect(!__builtin_reduce_and(__mat_is_accurate(sum, squares)), 0)) {
    const auto m = __mat_rare_inverse(a);
    x = (Vector){m[0][0], m[1][0], m[2][0], m[0][1], m[1][1], m[2][1], m[0][2], m[1][2]}, corner = m[2][2];
  }
  return (__typeof__(a)){{x.s0, x.s3, x.s6}, {x.s1, x.s4, x.s7}, {x.s2, x.s5, corner}};
}

// Each half of a vector serves two of the result's columns, with the minors of the other two rows.
__mat_inline auto __mat_inverse_4(auto a) {
  typedef __mat_element(a) T;
  typedef T Vector __attribute__((__ext_vector_type__(8)));
  typedef mat(T, 4, 1) Column;
  const Vector left =
      __builtin_elementwise_fence((Vector){a[0][0], a[1][0], a[2][0], a[3][0], a[0][1], a[1][1], a[2][1], a[3][1]});
  const Vector right =
      __builtin_elementwise_fence((Vector){a[0][2], a[1][2], a[2][2], a[3][2], a[0][3], a[1][3], a[2][3], a[3][3]});
  const Vector p = __builtin_elementwise_fence(left.s04152637), q = __builtin_elementwise_fence(right.s04152637);
  // The rows 0 and 2, and the rows 1 and 3.
  const Vector u = __builtin_elementwise_fence(__builtin_shufflevector(p, q, 0, 1, 8, 9, 4, 5, 12, 13));
  const Vector v = __builtin_elementwise_fence(__builtin_shufflevector(p, q, 2, 3, 10, 11, 6, 7, 14, 15));
  const Vector u1 = u.s10005444, u2 = u.s22116655, u3 = u.s33327776, v1 = v.s10005444, v2 = v.s22116655, v3 = v.s33327776;
  const Vector t1 = u3 * v2, t2 = u3 * v1, t3 = u2 * v1, m1 = u2 * v3 - t1, m2 = u1 * v3 - t2, m3 = u1 * v2 - t3;
  const Vector n1 = m1.s45670123, n2 = m2.s45670123, n3 = m3.s45670123;
  const Vector x = v1 * n1 - v2 * n2 + v3 * n3, y = u1 * n1 - u2 * n2 + u3 * n3;
  const auto terms = u.lo * x.lo;
  const auto pairs = terms.lo + terms.hi;
  const T sum = pairs.x - pairs.y, least = __mat_least_square(T);
  const Vector factors = (Vector){1, -1, 1, -1, 1, -1, 1, -1} / sum, first = x * factors, second = y * -factors;

  // The square of the size of each of the 24 terms counts in one of these four lanes.
  const auto s1 = m1.lo * m1.lo + (t1.lo * t1.lo + least), s2 = m2.lo * m2.lo + (t2.lo * t2.lo + least);
  const auto s3 = m3.lo * m3.lo + (t3.lo * t3.lo + least), w = v.hi * v.hi;
  const auto squares = u.hi * u.hi * (w.yxxx * s1 + (w.zzyy * s2 + (w.wwwz * s3 + least)));
  if (__builtin_expect(!__builtin_reduce_and(__mat_is_accurate(sum, squares)), 0)) return __mat_rare_inverse(a);
  return (__typeof__(a)){{(Column)first.lo, (Column)second.lo, (Column)first.hi, (Column)second.hi}};
}

__mat_inline auto mat_inverse(auto a) {
  typedef __mat_element(a) T;
  __mat_require_square(a);
  __mat_require_real(T);
  if (mat_rows(a) == 2) {
    return __mat_inverse_2(a);
  } else if (mat_rows(a) == 3) {
    return __mat_inverse_3(a);
  } else if (mat_rows(a) == 4) {
    return __mat_inverse_4(a);
  } else {
    return __mat_inverse(a);
  }
}

__mat_inline auto mat_determinant(auto a) {
  typedef __mat_element(a) T;
  __mat_require_square(a);
  __mat_require_real(T);
  if (mat_rows(a) >= 2 && mat_rows(a) <= 4) {
    return __mat_small_determinant(a);
  } else {
    return __mat_determinant(a);
  }
}
