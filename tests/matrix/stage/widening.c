// Columns of three are padded to four. No access leaves the matrix, and padding never divides by zero.
// GOLDEN: -emit-llvm
#include "shapes.h"
MATRIX(i3x1, int, 3, 1);

void strided(float *c, const float *a) {
  __builtin_matrix_column_major_store(-__builtin_matrix_column_major_load(a, 3, 2, 8), c, 8);
}

void divides(i3x1 *c, const int *a, int divisor) { *c = __builtin_matrix_column_major_load(a, 3, 1) / divisor; }
