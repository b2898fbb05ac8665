// GOLDEN: -O1 --target=aarch64-linux-gnu -S -o /dev/null -Rpass=matrix -Rpass-missed=matrix
#include "shapes.h"
void unknown(void);

void shared(double *first, double *second, const double *from) {
  d4x2 both = transpose(__builtin_matrix_column_major_load(from, 2, 4, 5));
  __builtin_matrix_column_major_store(both, first, 4);
  __builtin_matrix_column_major_store(both + both, second, 4);
}

static f4x4 squared(f4x4 m) { return m * m; }

void inlined(f4x4 *m) { *m = squared(*m); }

void interrupted(f32x32 *c, const f32x32 *a, const f32x32 *b) {
  f32x32 product = *a * *b;
  unknown();
  *c = product;
}

void observed(volatile f2x2 *c, const f2x2 *a) { *c = *a * *a; }
