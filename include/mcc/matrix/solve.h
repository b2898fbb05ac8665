// Part of <mcc/matrix.h>: the solvers.

#define __mat_require_system(a, b)                                                               \
  __mat_require_real(T);                                                                         \
  _Static_assert(__mat_is(T, __mat_element(b)), "both must have one element type");              \
  _Static_assert(mat_rows(a) == mat_rows(b), "both must have the same number of rows")

// The rows of `b` beside those of `a`.
__mat_inline void __mat_to_equations(auto a, auto b, auto *lines) {
  __mat_declare_lines(lines);
  enum { SIDES = mat_columns(b), WIDTH = VECTORS * LANES };
  if (__mat_are_joined) {
    __mat_to_lines((mat(T, N, SIDES + mat_columns(a))){{b, a}}, lines);
  } else {
    for (int i = 0; i < N; i++) (*lines)[i][VECTORS - 1] = 0;
    mat_store(b, (T *)lines, WIDTH);
    mat_store(a, (T *)lines + SIDES, WIDTH);
  }
}

__mat_inline auto __mat_solve(auto a, auto b) {
  typedef __mat_element(a) T;
  enum { N = mat_rows(a), SIDES = mat_columns(b) };
  __mat_declare_line(SIDES + N);
  Line lines[N], upper[N];
  __mat_declare_record(N);
  __mat_to_equations(a, b, &lines);
  __mat_eliminate(&lines, &upper, SIDES, &record);
  const T validity = __mat_validity(&record, a, 0);
  return __mat_substitute(&upper, b) * validity;
}

__mat_inline auto mat_solve(auto a, auto b) {
  typedef __mat_element(a) T;
  __mat_require_square(a);
  __mat_require_system(a, b);
  return __mat_solve(a, b);
}

// This and the inverse work on the transpose, whose rows lie in memory as lines do.
__mat_inline auto __mat_determinant(auto a) {
  typedef __mat_element(a) T;
  __mat_declare_line(mat_rows(a));
  Line lines[mat_rows(a)], upper[mat_rows(a)];
  __mat_declare_record(mat_rows(a));
  __mat_to_lines(mat_transpose(a), &lines);
  const T determinant = __mat_eliminate(&lines, &upper, 0, &record);
  // That sum is 0, or NaN if an element is not finite.
  return __mat_has_failed(&record, a, 0) ? __builtin_elementwise_abs(mat_sum(a * 0)) : determinant;
}

__mat_inline auto __mat_inverse(auto a) {
  return mat_transpose(__mat_solve(mat_transpose(a), mat_identity(__typeof__(a))));
}

__mat_inline auto mat_solve_spd(auto a, auto b) {
  typedef __mat_element(a) T;
  __mat_require_square(a);
  __mat_require_system(a, b);
  enum { N = mat_rows(a), SIDES = mat_columns(b) };
  __mat_declare_line(SIDES + N);
  Line lines[N], upper[N];
  __mat_to_equations(mat_transpose(a), b, &lines);
  __mat_declare_record(N);
  __mat_eliminate_symmetric(&lines, &upper, SIDES, &record);
  const T validity = __mat_validity(&record, a, 1);
  return __mat_substitute(&upper, b) * validity;
}

__mat_inline auto mat_cholesky(auto a) {
  typedef __mat_element(a) T;
  __mat_require_square(a);
  __mat_require_real(T);
  enum { N = mat_rows(a) };
  __mat_declare_line(N);
  enum { SMALL = __mat_unrolls(N * N * VECTORS <= 500), NARROW = SMALL || __mat_unrolls(VECTORS <= 12) };
  Line lines[N], upper[N];
  Vector factor[N][VECTORS + SMALL];
  __mat_to_lines(mat_transpose(a), &lines);
  __mat_declare_record(N);
  __mat_eliminate_symmetric(&lines, &upper, 0, &record);
  const T validity = __mat_validity(&record, a, 1);
  Vector places;
#pragma unroll
  for (int lane = 0; lane < LANES; lane++) places[lane] = lane;
#pragma unroll if(SMALL)
  for (int k = 0; k < N; k++) {
    const T root = __mat_root(record.pivots[k]);
#pragma unroll if(NARROW)
    for (int v = 0; v < VECTORS; v++) {
      const Vector diagonal = k - v * LANES;
      factor[k][v] = (v + 1) * LANES <= k ? 0 : __mat_if_less(places, diagonal, (Vector)0, upper[k][v] * root);
    }
  }
  return mat_transpose(mat_load((T *)factor, N, N, (VECTORS + SMALL) * LANES)) * validity;
}

// Gram-Schmidt, in its modified form and with the right sides as further columns, which is backward stable.
__mat_inline auto mat_least_squares(auto a, auto b) {
  typedef __mat_element(a) T;
  __mat_require_system(a, b);
  _Static_assert(mat_rows(a) >= mat_columns(a), "the matrix must have at least as many rows as columns");
  enum { N = mat_columns(a), SIDES = mat_columns(b), ALL = N + SIDES };
  __mat_declare_line(mat_rows(a));
  enum { SMALL = __mat_unrolls(N * (ALL + SIDES) * (VECTORS + 4) <= 500) };
  Line columns[ALL];
  __mat_to_lines(mat_transpose((mat(T, mat_rows(a), ALL)){{a, b}}), &columns);
  // No square may overflow or underflow.
  T scales[N], upper[N][ALL];
#pragma unroll if(SMALL)
  for (int k = 0; k < N; k++) scales[k] = __mat_scale_line(&columns[k]);
  __mat_declare_record(N);
#pragma unroll if(SMALL)
  for (int k = 0; k < N; k++) {
    const T square = __mat_dot_lines(&columns[k], &columns[k]);
    __mat_note_pivot(&record, k, __mat_root(square), (T)1, 0);
#pragma unroll if(SMALL)
    for (int j = k + 1; j < ALL; j++) {
      const T share = upper[k][j] = __mat_dot_lines(&columns[k], &columns[j]) / square;
#pragma unroll if(SMALL)
      for (int v = 0; v < VECTORS; v++) columns[j][v] -= share * columns[k][v];
    }
  }
  const T validity = __mat_validity(&record, a, 0);
  mat(T, N, SIDES) x;
#pragma unroll if(SMALL)
  for (int side = N; side < ALL; side++) {
#pragma unroll if(SMALL)
    for (int k = N - 1; k >= 0; k--) {
#pragma unroll if(SMALL)
      for (int j = N - 1; j > k; j--) upper[k][side] -= upper[k][j] * upper[j][side];
      x[k][side - N] = upper[k][side] * (scales[k] * validity);
    }
  }
  return x;
}
