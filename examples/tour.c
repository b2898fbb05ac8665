// RUN(aarch64): -march=armv8.6-a
// RUN(x86_64):
//
// NEON builtins and a matrix product in one file.
//
//   mcc examples/tour.c -emit-llvm    shows the IR for AArch64
//   mcc --run examples/tour.c         runs it, on x86-64 too

#include <arm_neon.h>
#include <stdio.h>

typedef float M3x5 __attribute__((matrix_type(3, 5)));
typedef float M5x3 __attribute__((matrix_type(5, 3)));
typedef float M3x3 __attribute__((matrix_type(3, 3)));

float sum(const float *p) { return vaddvq_f32(vld1q_f32(p)); }

int32x4_t nearest(float32x4_t v) { return vcvtnq_s32_f32(v); }

int32x4_t gram(int8x16_t rows) { return vmmlaq_s32(vdupq_n_s32(0), rows, rows); }

void multiply(M3x3 *c, const M3x5 *a, const M5x3 *b) { *c = *a * *b; }

int main(void) {
  float numbers[4] = {0.5, 1.5, 2.5, 3.5};
  int32x4_t rounded = nearest(vld1q_f32(numbers));
  printf("sum %g, rounded %d %d %d %d\n", sum(numbers), rounded[0], rounded[1], rounded[2], rounded[3]);

  int32x4_t products = gram(vcombine_s8(vdup_n_s8(1), vdup_n_s8(-3)));
  printf("gram %d %d / %d %d\n", products[0], products[1], products[2], products[3]);

  M3x5 a = {{1, 2, 3, 4, 5}, {0, 1, 0, 1, 0}, {2, 0, 0, 0, -1}};
  M5x3 b = __builtin_matrix_transpose(a);
  M3x3 c;
  multiply(&c, &a, &b);
  printf("first row of a * a' %g %g %g\n", c[0][0], c[0][1], c[0][2]);
}
