// Whole algorithms with <mcc/matrix.h>. eigen.cpp has their twins.
#include <mcc/matrix.h>

#include "list.h"

#define KERNEL(name, T) SIGNATURE(mcc_##name, T)
#define AT(pointer, rows, columns) (*(mat(typeof(*(pointer)), rows, columns) *)(pointer))

static inline auto softmax(auto scores) {
  auto e = mat_exp(scores - (typeof(scores))mat_column_largest(scores));
  return mat_over(e, (typeof(e))mat_column_sums(e));
}

KERNEL(inverse_3, float) { AT(result, 3, 3) = mat_inverse(AT(square, 3, 3)); }
KERNEL(inverse_4, float) { AT(result, 4, 4) = mat_inverse(AT(square, 4, 4)); }
KERNEL(inverse_9, double) { AT(result, 9, 9) = mat_inverse(AT(square, 9, 9)); }
KERNEL(determinant_8, float) { *result = mat_determinant(AT(square, 8, 8)); }
KERNEL(solve_5, float) { AT(result, 5, 2) = mat_solve(AT(square, 5, 5), AT(data, 5, 2)); }
KERNEL(solve_32, double) { AT(result, 32, 8) = mat_solve(AT(square, 32, 32), AT(data, 32, 8)); }
KERNEL(cholesky_12, float) { AT(result, 12, 12) = mat_cholesky(AT(spd, 12, 12)); }
KERNEL(solve_spd_20, float) { AT(result, 20, 1) = mat_solve_spd(AT(spd, 20, 20), AT(data, 20, 1)); }
KERNEL(least_squares_32x6, double) { AT(result, 6, 1) = mat_least_squares(AT(data, 32, 6), AT(data + 512, 32, 1)); }
KERNEL(eigenvalues_8, float) { AT(result, 8, 1) = mat_eigenvalues(AT(spd, 8, 8)); }

KERNEL(attention_16x8, float) {
  auto queries = AT(data, 16, 8), keys = AT(data + 128, 16, 8), values = AT(data + 256, 16, 8);
  AT(result, 16, 8) = mat_transpose(softmax(keys * mat_transpose(queries) * 0.35f)) * values;
}

KERNEL(riccati_step_8, double) {
  auto a = AT(square, 8, 8), p = AT(spd, 8, 8);
  auto b = AT(data, 8, 3);
  auto bp = mat_transpose(b) * p, bpa = bp * a;
  auto gain = mat_solve_spd(bp * b + mat_identity(mat(double, 3, 3)), bpa);
  AT(result, 8, 8) = mat_transpose(a) * p * a - mat_transpose(bpa) * gain;
}

KERNEL(log_likelihood_10, double) {
  auto s = AT(spd, 10, 10);
  auto x = AT(data, 10, 1);
  *result = mat_dot(x, mat_solve_spd(s, x)) + 2 * mat_sum(mat_log(mat_diagonal(mat_cholesky(s))));
}

KERNEL(classifier_24x48, float) {
  auto hidden = mat_tanh(AT(data, 48, 24) * AT(data + 1152, 24, 4) + (mat(float, 48, 4))AT(data + 1248, 48, 1));
  AT(result, 10, 4) = softmax(AT(data + 1296, 10, 48) * hidden);
}
