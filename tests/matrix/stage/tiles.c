// A large product is loops over tiles, and copies an operand only if the result may overlap it.
// FILECHECK: -emit-llvm -O1 -fmatrix-tile=8x2
#include "shapes.h"

// CHECK-LABEL: @apart(
// CHECK-NOT: alloca
// CHECK-COUNT-4: phi <4 x float>
// CHECK-NOT: phi <4 x float>
// CHECK: fadd <4 x float>
// CHECK-COUNT-4: store <4 x float>
// CHECK-NOT: store
void apart(f32x32 *restrict c, const f32x32 *a, const f32x32 *b) { *c += *a * *b; }

// CHECK-LABEL: @may_overlap(
// CHECK: alloca [4096 x i8]
// CHECK: icmp u{{[lg]}}t ptr
// CHECK: matrix.loop
void may_overlap(f32x32 *c, const f32x32 *a, const f32x32 *restrict b) { *c = *a * *b; }
