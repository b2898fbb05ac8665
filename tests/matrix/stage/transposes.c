// Transposes cancel, move across sums and products, and otherwise become a shuffle network.
// GOLDEN: -emit-llvm -O1 -Rpass=lower-matrix-intrinsics
#include "shapes.h"

void cancels(d4x2 *c, const d4x2 *a) { *c = transpose(2 * transpose(*a)); }

void crosses_a_product(f2x2 *c, const f2x2 *a, const f2x2 *b) {
  *c = transpose(transpose(*a) * transpose(*b));
}

void crosses_a_sum(f2x2 *c, const f2x2 *a, const f2x2 *b) { *c = transpose(*a) + transpose(*b); }

void remains(f4x4 *c, const f4x4 *a) { *c = transpose(*a); }
