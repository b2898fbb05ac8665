// RUN(aarch64): -march=armv8.6-a
// RUN(armhf): -march=armv8.6-a+i8mm -mfpu=neon-fp-armv8
// RUN(x86_64):
//
// An int8 matrix product with Arm's 2x8 by 8x2 instruction, checked against plain loops.
//
//   mcc examples/int8_gemm.c -emit-llvm    shows the IR for AArch64
//   mcc --run examples/int8_gemm.c         runs it, on x86-64 too

#include <arm_neon.h>
#include <stdio.h>

enum { M = 8, N = 12, K = 32 };

// Eight bytes from each of two rows: one operand of vmmlaq_s32.
static inline int8x16_t load_two_rows(const int8_t *first, int stride) {
  return vcombine_s8(vld1_s8(first), vld1_s8(first + stride));
}

// Two 2x2 blocks that lie side by side become two rows of four.
static inline void store_two_rows(int32_t *first, int stride, int32x4_t left, int32x4_t right) {
  vst1q_s32(first, vcombine_s32(vget_low_s32(left), vget_low_s32(right)));
  vst1q_s32(first + stride, vcombine_s32(vget_high_s32(left), vget_high_s32(right)));
}

// C = A * transpose(B), for an m x k matrix A and an n x k matrix B, stored by rows.
// m and n are multiples of 4, and k is a multiple of 8.
void gemm(int32_t *c, const int8_t *a, const int8_t *b, int m, int n, int k) {
  for (int row = 0; row < m; row += 4)
    for (int column = 0; column < n; column += 4) {
      int32x4_t blocks[2][2] = {0};
      for (int depth = 0; depth < k; depth += 8)
        for (int i = 0; i < 2; i++)
          for (int j = 0; j < 2; j++)
            blocks[i][j] = vmmlaq_s32(blocks[i][j], load_two_rows(a + (row + 2 * i) * k + depth, k),
                                      load_two_rows(b + (column + 2 * j) * k + depth, k));
      for (int i = 0; i < 2; i++)
        store_two_rows(c + (row + 2 * i) * n + column, n, blocks[i][0], blocks[i][1]);
    }
}

int main(void) {
  int8_t a[M * K], b[N * K];
  int32_t c[M * N];
  for (int i = 0; i < M * K; i++) a[i] = i * 37 % 256 - 128;
  for (int i = 0; i < N * K; i++) b[i] = i * 91 % 256 - 128;
  gemm(c, a, b, M, N, K);

  int wrong = 0;
  for (int row = 0; row < M; row++)
    for (int column = 0; column < N; column++) {
      int32_t sum = 0;
      for (int depth = 0; depth < K; depth++) sum += a[row * K + depth] * b[column * K + depth];
      wrong += c[row * N + column] != sum;
    }
  printf("%d of %d elements are right\n", M * N - wrong, M * N);
  return wrong != 0;
}
