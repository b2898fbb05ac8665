// A full vector is neither masked nor blended.
// FILECHECK: --target=x86_64-linux-gnu -march=x86-64-v3 -msve-portable -O2 -S -o -
// FILECHECK(IR): --target=x86_64-linux-gnu -march=x86-64-v3 -msve-portable -O2 -emit-llvm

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
// CHECK-NOT: {{mask|blend}}
// CHECK-COUNT-4: vfmadd
// CHECK: vpmaskmov
void loop(long n, float *x, const float *y, float a) {
    for (long i = 0; i < n; i += svcntw()) {
        svbool_t pg = svwhilelt_b32(i, n);
        svst1(pg, x + i, svmla_x(pg, svld1(pg, x + i), svld1(pg, y + i), a));
    }
}

// Three vectors in one are the matrix stage's work, and its passes must leave the loops alone.
svuint8_t green(const uint8_t *pixels) { return svget3(svld3(svptrue_b8(), pixels), 1); }

// CHECK-IR-LABEL: @bytes(
// CHECK-IR: {{^}}usual{{.*}}:
void bytes(long n, uint8_t *x) {
    for (long i = 0; i < n; i += svcntb()) {
        svbool_t pg = svwhilelt_b8(i, n);
        svst1(pg, x + i, svadd_m(pg, svld1(pg, x + i), 1));
    }
}

// The full rounds of a sum keep no inactive lanes, also where an inner loop uses the predicate.
// CHECK-IR-LABEL: @columns(
// CHECK-IR: {{^}}usual{{.*}}:
// CHECK-IR-NOT: {{select|masked}}
// CHECK-IR: fadd <8 x float>
// CHECK-IR-NOT: {{select|masked}}
// CHECK-IR: {{^}}}
void columns(long rows, long n, float *sums, const float *x) {
    for (long i = 0; i < n; i += svcntw()) {
        svbool_t pg = svwhilelt_b32(i, n);
        svfloat32_t sum = svdup_f32(0);
        for (long row = 0; row < rows; row++) sum = svadd_m(pg, sum, svld1(pg, x + row * n + i));
        svst1(pg, sums + i, sum);
    }
}
