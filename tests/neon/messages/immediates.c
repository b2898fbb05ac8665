// ERRORS: -fsyntax-only --target=aarch64-linux-gnu
#include <arm_neon.h>

#define HALVE(v, n) vshrq_n_s32(v, n)

void immediates(int32x4_t v, int64x1_t single, int variable) {
  vshrq_n_s32(v, 0);
  vgetq_lane_s32(v, 4);
  vget_lane_s64(single, 1);
  vgetq_lane_s32(v, 1ll << 32);
  vgetq_lane_s32(v, variable);
  vgetq_lane_s32(v, 1.0);
  HALVE(v, 33);
}

int (*lane)(int32x4_t, int) = vgetq_lane_s32;
