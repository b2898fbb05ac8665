// RUN: -frounding-math
// RUN(x86_64 armhf): -DPRAGMA -w
// RUN(aarch64): -ffp-model=strict -fno-math-errno
// Each operation uses the rounding mode that is current where it stands.
#include <assert.h>
#include <fenv.h>
#include <math.h>
#if defined __aarch64__ || defined __MCC_NEON_PORTABLE__
#include <arm_neon.h>
#endif

#ifdef PRAGMA
#pragma STDC FENV_ACCESS ON
#endif

#define FOLLOWS(expression) { \
    fesetround(FE_DOWNWARD); \
    __auto_type low = expression; \
    fesetround(FE_UPWARD); \
    __auto_type high = expression; \
    fesetround(FE_TONEAREST); \
    assert(low < high); \
  }

typedef float vector __attribute__((vector_size(16)));
typedef float small __attribute__((matrix_type(3, 3)));
typedef double large __attribute__((matrix_type(20, 20)));

static void check(double one, double three) {
  FOLLOWS(one / three) FOLLOWS(1.0 / 3) FOLLOWS(1.0L / 3) FOLLOWS((float)0.1) FOLLOWS((float)16777217)
  FOLLOWS(sqrt(three)) FOLLOWS(rint(2.5)) FOLLOWS(lrint(2.5)) FOLLOWS(one + 0x1p-70 * three)
  FOLLOWS(__real__((1.0 + 2.0i) / 3.0))
  FOLLOWS(((vector){1, 1, 1, 1} + 0x1p-30f)[2])

  small a = (small){0} + 0.1f;
  large b = (large){0} + 0.1;
  FOLLOWS((a * a)[2][2]) FOLLOWS((a + 1)[2][2]) FOLLOWS((b * b)[19][19]) FOLLOWS((b / 3)[7][7])

#if defined __aarch64__ || defined __MCC_NEON_PORTABLE__
  float32x4_t tenth = vdupq_n_f32(0.1f);
  FOLLOWS(vmulq_f32(tenth, tenth)[0]) FOLLOWS(vfmaq_f32(tenth, tenth, tenth)[0]) FOLLOWS(vrndiq_f32(tenth)[0])
  FOLLOWS(vaddvq_f32((float32x4_t){1, 0x1p-30f})) FOLLOWS(vcvtq_f32_s32(vdupq_n_s32(16777217))[0])
  FOLLOWS((float)vcvt_f16_f32(tenth)[0]) FOLLOWS(vrecpsq_f32(tenth, tenth)[0])
#endif
}

int main(void) {
  // These are computed by the compiler, as if rounding to nearest.
  static const double third = 1.0 / 3;
  static const vector thirds = (vector){1, 1, 1, 1} / (float)3.1;
  enum { TWO = (int)2.5 };
  assert(third == 0x1.5555555555555p-2 && thirds[0] > 0 && TWO == 2);
  check(1, 3);
}
