// A product is column vectors times single elements, added left to right.
// GOLDEN(fused): -emit-llvm
// GOLDEN(unfused): -emit-llvm -ffp-contract=off
#include "shapes.h"

void product(f2x2 *restrict c, const f2x2 *a, const f2x2 *b) { *c = *a * *b; }
