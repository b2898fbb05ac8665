// The instructions that products become.
// FILECHECK(A64): -O2 -S -o - --target=aarch64-linux-gnu
// FILECHECK(DOT): -O2 -S -o - --target=aarch64-linux-gnu -march=armv8.2-a+dotprod
// FILECHECK(MM): -O2 -S -o - --target=aarch64-linux-gnu -march=armv8.6-a
// FILECHECK(FAST): -O2 -S -o - --target=aarch64-linux-gnu -march=armv8.6-a -ffast-math
// FILECHECK(SSE): -O2 -S -o - --target=x86_64-linux-gnu
// FILECHECK(VNNI): -O2 -S -o - --target=x86_64-linux-gnu -march=cascadelake
#include "shapes.h"
MATRIX(s8, signed char, 16, 16);
MATRIX(u8, unsigned char, 16, 16);
MATRIX(s32, int, 16, 16);
MATRIX(bf16, __bf16, 8, 8);
MATRIX(f8x8, float, 8, 8);
MATRIX(row, float, 1, 32);
MATRIX(column, float, 32, 1);

// CHECK-A64-LABEL: four:
// CHECK-A64-COUNT-16: {{fmul|fmla}} v{{[0-9]+}}.4s, v{{[0-9]+}}.4s, v{{[0-9]+}}.s[
// CHECK-A64-NOT: {{fmul|fmla|fadd|fmadd}}
// CHECK-A64: ret
void four(f4x4 *c, const f4x4 *a, const f4x4 *b) { *c = *a * *b; }

// CHECK-A64-LABEL: signed_bytes:
// CHECK-A64: smlal
// CHECK-DOT: sdot
// CHECK-MM: smmla
// CHECK-SSE: pmaddwd
// CHECK-VNNI: vpdp
void signed_bytes(s32 *restrict c, const s8 *a, const s8 *b) { *c = (s32)*a * (s32)*b; }

// CHECK-MM-LABEL: mixed_bytes:
// CHECK-MM: usmmla
// CHECK-VNNI-LABEL: mixed_bytes:
// CHECK-VNNI: vpdpbusd
void mixed_bytes(s32 *restrict c, const u8 *a, const s8 *b) { *c = (s32)*a * (s32)*b; }

// These round differently, and a reduction reorders the sum.
// CHECK-MM-NOT: {{bfmmla|bfdot|faddp}}
// CHECK-FAST: bfmmla
// CHECK-FAST-LABEL: dot:
// CHECK-FAST: faddp
void bfloats(f8x8 *restrict c, const bf16 *a, const bf16 *b) { *c = (f8x8)*a * (f8x8)*b; }
float dot(const row *a, const column *b) { return (*a * *b)[0][0]; }
