// Part of <mcc/matrix.h>: the inverse and the determinant up to 4x4, from cofactors.
//
// These formulas do not pivot, so their terms may cancel or leave the range. Each checks for that, and
// says whether its results are as accurate as elimination's. For a singular matrix they never are.

// Without hardware for doubles, elimination is faster on a 4x4 matrix.
#if defined __arm__ && !(__ARM_FP & 8)
#define __mat_has_closed_form(a) (mat_rows(a) == 2 || mat_rows(a) == 3)
#else
#define __mat_has_closed_form(a) (mat_rows(a) >= 2 && mat_rows(a) <= 4)
#endif

// The determinant's terms may be 16 times as large as it is. This takes the squares of those, and of
// the elements, which overflow before a cofactor does and outweigh a determinant that is too small.
#define __mat_is_accurate(T, determinant, terms, elements) \
  (terms + elements * (T)(sizeof(T) == 4 ? 0x1p-80 : 0x1p-800) < determinant * determinant * 256)

__mat_inline _Bool __mat_closed_form_2(auto a, auto *inverse, auto *determinant) {
  typedef __mat_element(a) T;
  const T term = a[0][1] * a[1][0], sum = *determinant = a[0][0] * a[1][1] - term;
  *inverse = (__typeof__(a)){{a[1][1], -a[0][1]}, {-a[1][0], a[0][0]}} / sum;
  return __mat_is_accurate(T, sum, term * term, (T)1) & (sum * 0 == 0);
}

__mat_inline _Bool __mat_closed_form_3(auto a, auto *inverse, auto *determinant) {
  typedef __mat_element(a) T;
  typedef T Vector __attribute__((__ext_vector_type__(4)));
  // The columns. The last lane is whatever makes each one load.
  const Vector p = {a[0][0], a[1][0], a[2][0], a[0][1]}, q = {a[0][1], a[1][1], a[2][1], a[0][2]};
  const Vector r = (Vector){a[2][1], a[0][2], a[1][2], a[2][2]}.yzwx;
  // These cross products are the result's rows, with their lanes in the order z, x, y.
  const Vector half = q.yzxw * r, x = q * r.yzxw - half, y = r * p.yzxw - r.yzxw * p, z = p * q.yzxw - p.yzxw * q;
  const Vector terms = p.zxyw * x, halves = p.zxyw * half;
  const T sum = *determinant = terms.x + terms.y + terms.z;
  const Vector sums = sum, factor = 1 / sums, u = x * factor, v = y * factor, w = z * factor;
  *inverse = (__typeof__(a)){{u.y, u.z, u.x}, {v.y, v.z, v.x}, {w.y, w.z, w.x}};
  return __builtin_reduce_and(__mat_is_accurate(T, sums, terms * terms + halves * halves, (p * p + q * q + r * r)).xyz);
}

// This one computes in double, which leaves a float 26 bits to lose. It bounds the terms by the
// product of the columns' lengths.
__mat_inline _Bool __mat_closed_form_4(auto a, auto *inverse, auto *determinant) {
  typedef double Vector __attribute__((__ext_vector_type__(8)));
  typedef mat(double, 4, 1) Column;
  const auto m = (mat(double, 4, 4))a;
  // Each half of a vector serves two of the result's columns, with the minors of the other two rows.
  const Vector even = {m[0][0], m[0][1], m[0][2], m[0][3], m[2][0], m[2][1], m[2][2], m[2][3]};
  const Vector odd = {m[1][0], m[1][1], m[1][2], m[1][3], m[3][0], m[3][1], m[3][2], m[3][3]};
  const Vector u1 = even.s10005444, u2 = even.s22116655, u3 = even.s33327776;
  const Vector v1 = odd.s10005444, v2 = odd.s22116655, v3 = odd.s33327776;
  const Vector m1 = (u2 * v3 - u3 * v2).s45670123, m2 = (u1 * v3 - u3 * v1).s45670123, m3 = (u1 * v2 - u2 * v1).s45670123;
  const Vector x = v1 * m1 - v2 * m2 + v3 * m3, y = u1 * m1 - u2 * m2 + u3 * m3;
  const auto terms = even.lo * x.lo;
  const auto pairs = terms.lo + terms.hi;
  const double sum = pairs.x - pairs.y;
  const Vector factors = (Vector){1, -1, 1, -1, 1, -1, 1, -1} * (1 / sum), first = x * factors, second = y * -factors;
  *inverse = (__typeof__(a))(mat(double, 4, 4)){{(Column)first.lo, (Column)second.lo, (Column)first.hi, (Column)second.hi}};
  *determinant = sum;
  // The least length keeps every product in range.
  const Vector halves = even * even + odd * odd + 0x1p-251;
  const auto squares = halves.lo + halves.hi;
  const auto products = squares.lo * squares.hi;
  return sum * sum > products.x * products.y * (sizeof *determinant == 4 ? 0x1p-52 : 0x1p-8);
}

__mat_inline _Bool __mat_closed_form(auto a, auto *inverse, auto *determinant) {
  if (mat_rows(a) == 2)
    return __mat_closed_form_2(a, inverse, determinant);
  else if (mat_rows(a) == 3)
    return __mat_closed_form_3(a, inverse, determinant);
  else
    return __mat_closed_form_4(a, inverse, determinant);
}
