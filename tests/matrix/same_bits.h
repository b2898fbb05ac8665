// Products of inexact numbers, compared bit for bit with sums from left to right.
#include <assert.h>
#include <math.h>
#include <string.h>

#if defined __FMA__ || defined __ARM_FEATURE_FMA
#define MULTIPLY_ADD(a, b, sum) _Generic(sum, float: fmaf, double: fma)(a, b, sum)
#else
#define MULTIPLY_ADD(a, b, sum) ((sum) + (a) * (b))
#endif
#define TRANSPOSE __builtin_matrix_transpose

static double next(void) {
  static unsigned seed = 1;
  return (int)(seed = seed * 1664525 + 1013904223) / 3e8;
}

// Row 1 of the product is all -0.
#define OPERANDS(T, M, K, N)                                                     \
  typedef T Left __attribute__((matrix_type(M, K)));                             \
  typedef T Right __attribute__((matrix_type(K, N)));                            \
  typedef T Result __attribute__((matrix_type(M, N)));                           \
  static Left a;                                                                 \
  static Right b;                                                                \
  static Result c, expected;                                                     \
  for (int k = 0; k < K; k++) {                                                  \
    for (int i = 0; i < M; i++) a[i][k] = i == 1 ? -0.0 : next();                \
    for (int j = 0; j < N; j++) b[k][j] = fabs(next());                          \
  }                                                                              \
  for (int i = 0; i < M; i++)                                                    \
    for (int j = 0; j < N; j++) {                                                \
      T sum = a[i][0] * b[0][j];                                                 \
      for (int k = 1; k < K; k++) sum = MULTIPLY_ADD(a[i][k], b[k][j], sum);     \
      expected[i][j] = sum;                                                      \
    }
#define CHECK assert(!memcmp(&c, &expected, sizeof c));

#define PRODUCT(T, M, K, N) {                                                    \
    OPERANDS(T, M, K, N)                                                         \
    c = a * b;                                                                   \
    CHECK                                                                        \
    c += a * b;                                                                  \
    expected += expected;                                                        \
    CHECK                                                                        \
  }

// The same with each operand stored the other way round.
#define PRODUCTS(T, M, K, N) PRODUCT(T, M, K, N) {                               \
    OPERANDS(T, M, K, N)                                                         \
    static typeof(TRANSPOSE(a)) a_turned;                                        \
    static typeof(TRANSPOSE(b)) b_turned;                                        \
    a_turned = TRANSPOSE(a), b_turned = TRANSPOSE(b);                            \
    __asm__ volatile("" : : "r"(&a_turned), "r"(&b_turned) : "memory");          \
    c = TRANSPOSE(a_turned) * TRANSPOSE(b_turned);                               \
    CHECK                                                                        \
  }

// An accumulator that a loop carries. A rank-1 update rounds once, and a longer one adds its own
// terms first.
#define UPDATE(T, M, K, N) {                                                     \
    OPERANDS(T, M, K, N)                                                         \
    static volatile int times = 3;                                               \
    Result sums = expected;                                                      \
    for (int time = 0; time < times; time++) sums -= a * b;                      \
    c = sums;                                                                    \
    for (int i = 0; i < M; i++)                                                  \
      for (int j = 0; j < N; j++) {                                              \
        T product = expected[i][j], sum = product;                               \
        for (int time = 0; time < times; time++)                                 \
          sum = K == 1 ? MULTIPLY_ADD(-a[i][0], b[0][j], sum) : sum - product;   \
        expected[i][j] = sum;                                                    \
      }                                                                          \
    CHECK                                                                        \
  }

// A rank-1 update of a matrix in memory.
#define IN_PLACE(T, M, N) {                                                      \
    OPERANDS(T, M, 1, N)                                                         \
    c = expected;                                                                \
    __asm__ volatile("" : : "r"(&a), "r"(&b), "r"(&c) : "memory");               \
    c += a * b;                                                                  \
    for (int i = 0; i < M; i++)                                                  \
      for (int j = 0; j < N; j++)                                                \
        expected[i][j] = MULTIPLY_ADD(a[i][0], b[0][j], (T)expected[i][j]);      \
    CHECK                                                                        \
  }
