// Part of <mcc/matrix.h>: the inverse and the determinant up to 4x4, from cofactors.
//
// These formulas do not pivot, so their terms may cancel. How much they can is bounded by the product
// of the columns' lengths over the determinant. They compute in double, which leaves a float 29 bits
// to lose, and give up where more may be lost. So they also give up on every singular matrix.

// Without hardware for doubles, elimination is faster.
#if defined __arm__ && !(__ARM_FP & 8)
#define __mat_has_closed_form(a) 0
#else
#define __mat_has_closed_form(a) (mat_rows(a) >= 2 && mat_rows(a) <= 4)
#endif

typedef double __mat_four __attribute__((__ext_vector_type__(4)));
typedef double __mat_eight __attribute__((__ext_vector_type__(8)));

// Whether the results are accurate.
__mat_inline _Bool __mat_closed_form(auto a, auto *inverse, double *determinant) {
  typedef __typeof__(a) M;
  enum { N = mat_rows(a) };
  const auto wide = (mat(double, N, N))a;
  // The least length keeps every product in range.
  __mat_four squares = 0x1p-250;
  double lengths;
  if (N == 2) {
    const __mat_four all = {wide[0][0], wide[1][0], wide[0][1], wide[1][1]};
    *determinant = all.x * all.w - all.y * all.z;
    const __mat_four x = all.wyzx * ((__mat_four){1, -1, -1, 1} / *determinant);
    *inverse = (M)(mat(double, 2, 2)){{x.x, x.z}, {x.y, x.w}};
    squares += all * all;
    lengths = (squares.x + squares.y) * (squares.z + squares.w);
  } else if (N == 3) {
    const __mat_four p = {wide[0][0], wide[0][1], wide[0][2], wide[0][0]};
    const __mat_four q = {wide[1][0], wide[1][1], wide[1][2], wide[1][0]};
    const __mat_four r = {wide[2][0], wide[2][1], wide[2][2], wide[2][0]};
    const __mat_four x = q.yzxy * r.zxyz - q.zxyz * r.yzxy, y = r.yzxy * p.zxyz - r.zxyz * p.yzxy,
                     z = p.yzxy * q.zxyz - p.zxyz * q.yzxy, terms = p * x;
    *determinant = terms.x + terms.y + terms.z;
    typedef mat(double, 3, 1) Column;
    *inverse = (M)((mat(double, 3, 3)){{(Column)x.xyz, (Column)y.xyz, (Column)z.xyz}} * (1 / *determinant));
    squares = squares + p * p + q * q + r * r;
    lengths = squares.x * squares.y * squares.z;
  } else {
    // Each half of a vector serves one pair of the result's columns, with the minors of the other rows.
    const __mat_eight even = {wide[0][0], wide[0][1], wide[0][2], wide[0][3], wide[2][0], wide[2][1], wide[2][2], wide[2][3]};
    const __mat_eight odd = {wide[1][0], wide[1][1], wide[1][2], wide[1][3], wide[3][0], wide[3][1], wide[3][2], wide[3][3]};
    const __mat_eight u1 = even.s10005444, u2 = even.s22116655, u3 = even.s33327776;
    const __mat_eight v1 = odd.s10005444, v2 = odd.s22116655, v3 = odd.s33327776;
    const __mat_eight m1 = (u2 * v3 - u3 * v2).s45670123, m2 = (u1 * v3 - u3 * v1).s45670123, m3 = (u1 * v2 - u2 * v1).s45670123;
    const __mat_eight x = v1 * m1 - v2 * m2 + v3 * m3, y = u1 * m1 - u2 * m2 + u3 * m3;
    const __mat_four terms = even.lo * x.lo;
    const auto pairs = terms.lo + terms.hi;
    *determinant = pairs.x - pairs.y;
    const __mat_eight factors = (__mat_eight){1, -1, 1, -1, 1, -1, 1, -1} * (1 / *determinant);
    const __mat_eight first = x * factors, second = y * -factors, halves = even * even + odd * odd + 0x1p-251;
    typedef mat(double, 4, 1) Column;
    *inverse = (M)(mat(double, 4, 4)){{(Column)first.lo, (Column)second.lo, (Column)first.hi, (Column)second.hi}};
    squares = halves.lo + halves.hi;
    const auto products = squares.lo * squares.hi;
    lengths = products.x * products.y;
  }
  const double square = *determinant * *determinant;
  return square > lengths * (sizeof a[0][0] == 4 ? 0x1p-52 : 0x1p-8) && square <= __DBL_MAX__;
}
