// Uses the whole matrix library, and is linked with nothing but libgcc. Exits with the line of a failure.
#include <mcc/matrix.h>

#define REQUIRE(condition) if (!(condition)) return __LINE__

static _Bool is_near(auto a, auto b) { return mat_norm(a - b) <= 1e-4f * mat_norm(b); }

static int check(auto a) {
  typedef typeof(a) M;
  static volatile int one = 1;
  for (int i = 0; i < mat_rows(a); i++)
    for (int j = 0; j <= i; j++) a[i][j] = a[j][i] = i == j ? 3 + i : one / (2.0f + i);
  const auto ones = (typeof(mat_column(a, 0)))one, b = a * ones;
  const M lower = mat_cholesky(a), q = mat_eigenvectors(a);
  REQUIRE(is_near(mat_solve(a, b), ones) && is_near(mat_solve_spd(a, b), ones) && is_near(mat_least_squares(a, b), ones));
  REQUIRE(is_near(mat_inverse(a) * a, mat_identity(M)) && is_near(lower * mat_transpose(lower), a));
  REQUIRE(is_near(q * mat_from_diagonal(mat_eigenvalues(a)), a * q) && mat_determinant(a) > 0);
  REQUIRE(is_near(mat_log(mat_exp(a)), a) && mat_largest(mat_tanh(a)) <= 1 && mat_smallest(mat_min(a, 0)) == 0);
  REQUIRE(mat_largest(mat_abs(mat_sqrt(mat_times(a, a)) - a)) == 0 && is_near(mat_row_sums(a), b));
  mat_row(a, 0) = mat_row(a, 1) * 2;
  REQUIRE(!mat_is_finite(mat_inverse(a)));
  return 0;
}

void _start(void) {
  register int status __asm__("r0") = check((mat(ELEMENT, SIZE, SIZE))0);
  __asm__ volatile("movs r7, #1\n svc #0" : : "r"(status)); // Linux's exit, for qemu.
}
