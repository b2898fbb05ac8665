// An accumulator that the program's own loop carries stays in registers, and a rank-1 update fuses.
// FILECHECK: -O2 -S -o - --target=aarch64-linux-gnu
#include "shapes.h"
MATRIX(tile, float, 8, 12);

// CHECK: Inner Loop Header
// CHECK-NOT: {{fadd|fmul|st[rp]|\[sp}}
// CHECK: b.{{ne|lt|gt|lo}}
void update(float *c, const float *a, const float *b, long stride, long terms) {
  tile sums = __builtin_matrix_column_major_load(c, 8, 12, stride);
  for (long k = 0; k < terms; k++)
    sums += __builtin_matrix_column_major_load(a + k * stride, 8, 1, stride) *
            __builtin_matrix_column_major_load(b + k * 12, 1, 12, 1);
  __builtin_matrix_column_major_store(sums, c, stride);
}
