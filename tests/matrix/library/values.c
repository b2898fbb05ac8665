// Small cases whose answers are known.
// RUN:
// RUN(x86_64): -fmatrix-memory-layout=row-major -std=c99 -pedantic-errors -Wall -Wextra -Werror -Wno-c23-extensions
// RUN(x86_64): -frounding-math -ffp-exception-behavior=strict
// RUN(x86_64): -fsanitize=address,undefined -fno-sanitize-recover=all

// The program's names do not reach into the library.
#define N 3
#define a (
typedef int scale, T;
#include <mcc/matrix.h>
#undef a
#include <math.h>
#include <stdio.h>

typedef float Four __attribute__((vector_size(16)));
typedef mat(double, N, N) M;
static const mat(int, 2, 2) corner = {{1, 2}, {3, 4}};
static const mat(int, 3, 3) joined = {{corner, (mat(int, 2, 1)){5, 6}}, {7, 8, 9}};
static const mat(float, 2, 3) identity = mat_identity(mat(float, 2, 3));

int main(void) {
  mat_print(joined * -11), mat_print(identity);
  const M m = {{4, 2, 0}, {2, 10, 3}, {0, 3, 5}};
  mat_print(mat_cholesky(m));
  mat_print(mat_inverse(m) * mat_determinant(m));
  mat_print(mat_transpose(mat_eigenvalues((M){{2, 0, 0}, {0, 3, 4}, {0, 4, 9}})));
  mat_print(mat_from_diagonal(mat_diagonal(m)));
  mat_print(mat_transpose(mat_cross(mat_column(m, 0), mat_column(m, 2))));
  printf("%g %d\n", mat_trace(m), mat_trace(joined));

  const mat(float, 4, 1) column = (mat(float, 4, 1))(Four){1, 2, 2, 4};
  printf("%g %g\n", ((Four)mat_transpose(column * 2))[3], mat_norm(column));
  printf("%g %g %g\n", mat_norm(column * 1e30f), mat_norm(column * 1e-30f), mat_norm(column * 0));
  printf("%g %g\n", mat_norm(column * INFINITY), fabs(mat_norm(column * NAN)));
  mat_print(mat_transpose(mat_sqrt(mat_over(4, column))));
  mat_print(mat_exp((mat(_Float16, 1, 2)){0, 1}));

  // Elimination leaves these a last pivot that is not 0.
  const M counting = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
  const mat(double, 2, 2) flat = {{49, 7}, {7, 1}};
  printf("%g %d %d\n", mat_determinant(counting), mat_is_finite(mat_inverse(counting)), mat_is_finite(mat_cholesky(flat)));
  // This one is as near to singular as a matrix can be.
  printf("%a\n", mat_determinant((mat(double, 2, 2)){{1, 1}, {1, 1 + 0x1p-52}}));
}
