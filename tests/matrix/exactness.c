// A product adds left to right from its first term, and fuses only where contraction is allowed.
// RUN: -ffp-contract=off
// RUN(aarch64): -DFUSES
// RUN(x86_64): -march=native -ffp-contract=off
#include <assert.h>
#include <math.h>

#ifdef FUSES
#define MULTIPLY_ADD(a, b, sum) fmaf(a, b, sum)
#else
#define MULTIPLY_ADD(a, b, sum) ((sum) + (a) * (b))
#endif

static float next(void) {
  static unsigned seed = 1;
  return (int)(seed = seed * 1664525 + 1013904223) * 0x1p-27f;
}

#define CHECK(M, K, N) {                                                                     \
    typedef float Left __attribute__((matrix_type(M, K)));                                   \
    typedef float Right __attribute__((matrix_type(K, N)));                                  \
    static Left a;                                                                           \
    static Right b;                                                                          \
    for (int k = 0; k < K; k++) {                                                            \
      for (int r = 0; r < M; r++) a[r][k] = r == 1 ? -0.0f : next();                         \
      for (int c = 0; c < N; c++) b[k][c] = fabsf(next());                                   \
    }                                                                                        \
    __auto_type product = a * b;                                                             \
    for (int r = 0; r < M; r++)                                                              \
      for (int c = 0; c < N; c++) {                                                          \
        float sum = a[r][0] * b[0][c];                                                       \
        for (int k = 1; k < K; k++) sum = MULTIPLY_ADD(a[r][k], b[k][c], sum);               \
        assert(product[r][c] == sum && !signbit(product[r][c]) == !signbit(sum));            \
      }                                                                                      \
  }

int main(void) {
  CHECK(2, 2, 2) CHECK(3, 3, 3) CHECK(8, 8, 8) CHECK(1, 70, 1) CHECK(1, 19, 21)
  CHECK(33, 33, 1) CHECK(5, 7, 3) CHECK(23, 17, 9) CHECK(70, 130, 66)
}
