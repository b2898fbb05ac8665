// A chain takes its cheapest order only where its sums may be reordered.
// GOLDEN(strict): -O1 --target=aarch64-linux-gnu -S -o /dev/null -Rpass=matrix
// GOLDEN(fast): -O1 --target=aarch64-linux-gnu -S -o /dev/null -Rpass=matrix -ffast-math
#include "shapes.h"
MATRIX(f4x1, float, 4, 1);

void chain(f4x1 *c, const f4x4 *a, const f4x4 *b, const f4x1 *v) { *c = *a * *b * *v; }
