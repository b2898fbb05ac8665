// Part of <mcc/matrix.h>: arithmetic element by element, reductions and printing.

#define __mat_is_number(x) (__builtin_classify_type(x) > 0 && __builtin_classify_type(x) <= 8)
#define __mat_is_floating(m) (__builtin_classify_type((m)[0][0]) == 8)
#define __mat_require_real(T) \
  _Static_assert(__mat_is(T, float) || __mat_is(T, double), "the elements must be float or double")
#define __mat_require_square(m) _Static_assert(mat_rows(m) == mat_columns(m), "the matrix must be square")

// The fields of a float or a double.
#define __mat_bits(T) __typeof__(_Generic((T)0, float: 0U, default: 0ULL))
#define __mat_fraction_bits(T) (sizeof(T) == 4 ? 23 : 52)
#define __mat_bias(T) (sizeof(T) == 4 ? 127 : 1023)
#define __mat_epsilon(T) ((T)(sizeof(T) == 4 ? 0x1p-23 : 0x1p-52))

// Gives `a` the type of a result, where either `a` or `b` may be a number.
__mat_inline auto __mat_spread(auto a, auto b) {
  _Static_assert(__mat_is_number(a) != __mat_is_number(b) || __mat_is(__typeof__(a), __typeof__(b)),
                 "two matrices must have one shape and element type");
  if (__mat_is_number(a))
    return (__typeof__(b))a;
  else
    return a;
}

__mat_inline auto mat_times(auto a, auto b) { return __builtin_elementwise_mul(__mat_spread(a, b), __mat_spread(b, a)); }
__mat_inline auto mat_over(auto a, auto b) { return __builtin_elementwise_div(__mat_spread(a, b), __mat_spread(b, a)); }

// A NaN in either operand is the result.
__mat_inline auto mat_min(auto a, auto b) {
  auto x = __mat_spread(a, b), y = __mat_spread(b, a);
  return __builtin_elementwise_if_equal(y, y, __builtin_elementwise_if_less(y, x, y, x), y);
}

__mat_inline auto mat_max(auto a, auto b) {
  auto x = __mat_spread(a, b), y = __mat_spread(b, a);
  return __builtin_elementwise_if_equal(y, y, __builtin_elementwise_if_less(x, y, y, x), y);
}

__mat_inline auto mat_abs(auto m) {
  if ((__mat_element(m))-1 > 0)
    return m;
  else
    return __builtin_elementwise_abs(m);
}

#if !defined __arm__ || __ARM_FP & 8
#define __mat_lacks_root(x) 0
#else
#define __mat_lacks_root(x) (sizeof(x) == 8 || __mat_lacks_floats)
#if __ARM_FP & 4
#define __mat_lacks_floats 0
#else
#define __mat_lacks_floats 1
#endif

// This core has no instruction for it, and may have no C library. Finds the root bit by bit.
static __inline__ double __mat_slow_root(double x) {
  if (!(x > 0 && x <= __DBL_MAX__)) return x < 0 ? __builtin_nan("") : x;
  if (x < __DBL_MIN__) return __mat_slow_root(x * 0x1p108) * 0x1p-54;
  const auto bits = __builtin_bit_cast(unsigned long long, x);
  const auto exponent = (bits >> 52) + 1023;
  unsigned long long rest = ((bits & 0xfffffffffffff) | 1ULL << 52) << (1 + exponent % 2), root = 0;
  for (auto bit = 1ULL << 53; bit; bit /= 2, rest *= 2) {
    if (rest >= 2 * root + bit) rest -= 2 * root + bit, root += bit;
  }
  return __builtin_bit_cast(double, ((exponent / 2 - 1) << 52) + (root + 1) / 2);
}
#endif

__mat_inline auto __mat_root(auto x) {
  if (__mat_lacks_root(x))
    return (__typeof__(x))__mat_slow_root(x);
  else
    return __builtin_elementwise_sqrt(x);
}

__mat_inline auto mat_sqrt(auto m) {
  _Static_assert(__mat_is_floating(m), "the elements must be floating");
  if (__mat_lacks_root(m[0][0])) {
    for (int column = 0; column < mat_columns(m); column++)
      for (int row = 0; row < mat_rows(m); row++) m[row][column] = __mat_root(m[row][column]);
    return m;
  } else {
    return __builtin_elementwise_sqrt(m);
  }
}

__mat_inline auto mat_sum(auto m) { return __builtin_matrix_sum(m, 1, 1)[0][0]; }
__mat_inline auto mat_largest(auto m) { return __builtin_matrix_largest(m, 1, 1)[0][0]; }
__mat_inline auto mat_smallest(auto m) { return __builtin_matrix_smallest(m, 1, 1)[0][0]; }
__mat_inline auto mat_row_sums(auto m) { return __builtin_matrix_sum(m, mat_rows(m), 1); }
__mat_inline auto mat_row_largest(auto m) { return __builtin_matrix_largest(m, mat_rows(m), 1); }
__mat_inline auto mat_row_smallest(auto m) { return __builtin_matrix_smallest(m, mat_rows(m), 1); }
__mat_inline auto mat_column_sums(auto m) { return __builtin_matrix_sum(m, 1, mat_columns(m)); }
__mat_inline auto mat_column_largest(auto m) { return __builtin_matrix_largest(m, 1, mat_columns(m)); }
__mat_inline auto mat_column_smallest(auto m) { return __builtin_matrix_smallest(m, 1, mat_columns(m)); }
__mat_inline auto mat_dot(auto a, auto b) { return mat_sum(mat_times(a, b)); }

// The power of two that brings `x`, which is not negative, near 1. Scaling by it rounds nothing.
__mat_inline auto __mat_unit_scale(auto x) {
  typedef __typeof__(x) T;
  const auto exponent = __builtin_bit_cast(__mat_bits(T), x) >> __mat_fraction_bits(T);
  const __mat_bits(T) most = 2 * __mat_bias(T);
  return __builtin_bit_cast(T, (exponent < most ? most - exponent : 1) << __mat_fraction_bits(T));
}

static __attribute__((__cold__, __noinline__)) auto __mat_scaled_norm(const auto *m) {
  const auto scale = __mat_unit_scale(mat_largest(mat_abs(*m)));
  return __mat_root(mat_dot(*m * scale, *m * scale)) / scale;
}

__mat_inline auto mat_norm(auto m) {
  typedef __mat_element(m) T;
  __mat_require_real(T);
  const T squares = mat_dot(m, m);
  // One comparison of the bits finds whether the exponent is in the middle three quarters of its range.
  const auto eighth = (__mat_bits(T))1 << (8 * sizeof(T) - 4);
  if (__builtin_expect(__builtin_bit_cast(__mat_bits(T), squares) - eighth < 6 * eighth, 1)) return __mat_root(squares);
  // The squares may have overflowed or underflowed.
  const auto copy = m;
  return __mat_scaled_norm(&copy);
}

__mat_inline auto mat_diagonal(auto m) {
  enum { N = mat_rows(m) < mat_columns(m) ? mat_rows(m) : mat_columns(m), SMALL = N <= 16 };
  mat(__mat_element(m), N, 1) diagonal;
#pragma unroll if(SMALL)
  for (int i = 0; i < N; i++) diagonal[i][0] = m[i][i];
  return diagonal;
}

__mat_inline auto mat_from_diagonal(auto v) {
  _Static_assert(mat_rows(v) == 1 || mat_columns(v) == 1, "the diagonal must be a row or a column");
  enum { N = mat_rows(v) * mat_columns(v) };
  typedef mat(__mat_element(v), N, N) M;
  return __builtin_elementwise_if_equal(mat_identity(M), (M)0, (M)0, (M)v);
}

__mat_inline auto mat_trace(auto m) {
  __mat_require_square(m);
  auto sum = m[0][0];
  for (int i = 1; i < mat_rows(m); i++) sum += m[i][i];
  return sum;
}

__mat_inline auto mat_cross(auto a, auto b) {
  _Static_assert(mat_rows(a) == 3 && mat_columns(a) == 1 && __mat_is(__typeof__(a), __typeof__(b)),
                 "both must be 3x1, with one element type");
  return (__typeof__(a)){a[1][0] * b[2][0] - a[2][0] * b[1][0], a[2][0] * b[0][0] - a[0][0] * b[2][0],
                         a[0][0] * b[1][0] - a[1][0] * b[0][0]};
}

// Zero times an infinity or a NaN is NaN.
__mat_inline _Bool mat_is_finite(auto m) { return mat_sum(m * 0) == 0; }

// Prints `x` in `width` characters, or only counts them if `width` is 0.
static __inline__ int __mat_print_number(auto x, int width) {
  char text[32];
  int length;
  if (__builtin_classify_type(x) == 8 || sizeof x > sizeof(long long))
    length = __builtin_snprintf(text, sizeof text, "%g", x == x ? (double)x : __builtin_nan(""));
  else
    length = __builtin_snprintf(text, sizeof text, x < 0 ? "%lld" : "%llu", (long long)x);
  return width ? __builtin_printf("%*s", width, text) : length;
}

static __inline__ void mat_print(auto m) {
  int widths[mat_columns(m)] = {0};
  for (int row = 0; row < mat_rows(m); row++) {
    for (int column = 0; column < mat_columns(m); column++) {
      const int width = __mat_print_number(m[row][column], 0) + (column ? 2 : 0);
      if (width > widths[column]) widths[column] = width;
    }
  }
  for (int row = 0; row < mat_rows(m); row++) {
    for (int column = 0; column < mat_columns(m); column++) __mat_print_number(m[row][column], widths[column]);
    __builtin_printf("\n");
  }
}
