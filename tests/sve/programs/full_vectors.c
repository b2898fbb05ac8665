// A full vector is neither masked nor blended.
// FILECHECK: --target=x86_64-linux-gnu -march=x86-64-v3 -msve-portable -O2 -S -o -

#include <arm_sve.h>

// CHECK-LABEL: all_true:
// CHECK: vmovdqu (%rsi), %ymm0
// CHECK-NEXT: vpaddb (%rdi), %ymm0, %ymm0
// CHECK-NEXT: vmovdqu %ymm0, (%rdi)
// CHECK-NEXT: vzeroupper
void all_true(int8_t *x, const int8_t *y) {
    svbool_t all = svptrue_b8();
    svst1(all, x, svadd_m(all, svld1(all, x), svld1(all, y)));
}

// CHECK-LABEL: loop:
// CHECK: cmpq $8
// CHECK-NEXT: jb
// CHECK-NOT: mask
// CHECK: vfmadd
// CHECK-NEXT: vmovups
void loop(long n, float *x, const float *y, float a) {
    for (long i = 0; i < n; i += svcntw()) {
        svbool_t pg = svwhilelt_b32(i, n);
        svst1(pg, x + i, svmla_x(pg, svld1(pg, x + i), svld1(pg, y + i), a));
    }
}
