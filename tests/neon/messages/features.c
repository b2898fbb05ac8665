// ERRORS: -fsyntax-only --target=aarch64-linux-gnu
// ERRORS(armhf): -fsyntax-only --target=arm-linux-gnueabihf -mfpu=neon
// ERRORS(extended): -fsyntax-only --target=aarch64-linux-gnu -march=armv8.1-a+fp16+sha3
#include <arm_neon.h>

void baseline(int32x4_t r, int8x16_t a, float16x8_t h, float32x4_t f) {
  vdotq_s32(r, a, a);
  vcaddq_rot90_f16(h, h);
  vaddvq_s32(r);
  vfmaq_f32(f, f, f);
  if (0) vmmlaq_s32(r, a, a);
}

float64x2_t doubles;
