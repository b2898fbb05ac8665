// ERRORS: -fsyntax-only --target=aarch64-linux-gnu
#include <arm_neon.h>

void wrong_types(int32x4_t s, uint32x4_t u, int32x2_t half, int16x4_t narrow, float32x4_t f,
                 int8x8x2_t pair, int8_t *bytes) {
  vaddq_s32(s, u);
  vaddq_s32(u, u);
  vadd_s32(s, s);
  vadd_s32(half, s);
  vaddq_s32(s, narrow);
  vmulq_f32(f, s);
  vmulq_f32(f, 2.0f);
  vaddq_f32(f, 1);
  vmulq_lane_f32(f, f, 3);
  vst3_s8(bytes, pair);
  vdupq_n_s32(bytes[0], 1);
  vaddq_s32(s);
  vld1q_s8(s);
  s = f;
}
