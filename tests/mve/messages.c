// ERRORS: -fsyntax-only --target=arm-none-eabi -mcpu=cortex-m55+nofp -mfloat-abi=hard

#include <arm_mve.h>

void mistakes(int16x8_t a, int32x4_t wide, float32x4_t x, uint32x4_t addresses, int n) {
  vaddq_f32(x, x);
  vshrq(a, 17);
  vshlq_n_s16(a, n);
  vidupq_u8(1, 3);
  vbicq(a, 0x101);
  vldrwq_gather_base_s32(addresses, 6);
  vqaddq(a, x);
  vaddq_m_s16(a, a, 0xFF);
  vmladavq_s61(a, a);
  vget_low_s16(a);
}
