// RUN: -ftrapping-math
// RUN: -DPRAGMA
// The program raises just the exceptions that its operations do.
#include <assert.h>
#include <fenv.h>
#include <math.h>

#ifdef PRAGMA
#pragma float_control(except, on)
#endif

#define RAISES(flags, statement) \
  feclearexcept(FE_ALL_EXCEPT); \
  statement; \
  assert(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW) == (flags));

typedef float pair __attribute__((vector_size(8)));
typedef float small __attribute__((matrix_type(3, 1)));
typedef float large __attribute__((matrix_type(13, 11)));

__attribute__((noinline)) static void invert(float *values, int count) {
  for (int i = 0; i < count; i++) values[i] = values[i] != 0 ? 1 / values[i] : 0;
}

int main(void) {
  static float zeros[64];
  double zero = 0, nan = NAN;
  RAISES(0, invert(zeros, 64))
  RAISES(FE_DIVBYZERO, (void)(1 / zero))
  RAISES(FE_DIVBYZERO, (void)(1.0 / 0.0))
  RAISES(FE_OVERFLOW, (void)(1e300 * 1e300))
  RAISES(FE_INVALID, (void)(nan < 1))
  RAISES(0, (void)(nan == 1); (void)isless(nan, 1); (void)isnan(nan))
  RAISES(0, (void)((pair){1, 2} / (pair){1, 2}))

  small a = (small){0} + 1;
  large b = (large){0} + INFINITY;
  RAISES(0, a = a / 2; b = b / 2; (void)(b * __builtin_matrix_transpose(b)))
  RAISES(FE_INVALID, (void)(b - b))
}
