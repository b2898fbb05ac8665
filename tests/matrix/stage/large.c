// A large value lives in memory, and a loop works on it.
// GOLDEN: -emit-llvm
#include "shapes.h"

void scale(f32x32 *restrict c, const f32x32 *restrict a, int row) {
  *c = 2 * *a;
  (*c)[row][1] = 0;
}
