// What clang 22 is no oracle for: which half a conversion to bfloat16 fills, and FP8's modes.
// RUN(aarch64 armhf): -march=armv8.6-a
// RUN(x86_64):
#include <arm_neon.h>
#include <assert.h>

int main(void) {
  bfloat16x8_t low = vcvtq_low_bf16_f32(vdupq_n_f32(1));
  uint16x8_t alone = vreinterpretq_u16_bf16(low);
  uint16x8_t both = vreinterpretq_u16_bf16(vcvtq_high_bf16_f32(low, vdupq_n_f32(2)));
  assert(alone[0] == 0x3F80 && alone[7] == 0);
  assert(both[0] == 0x3F80 && both[7] == 0x4000);

#if !defined __arm__ && defined __MCC__
  assert(__arm_set_fpm_src2_format(__arm_fpm_init(), __ARM_FPM_E4M3) == 1 << 3);
  assert(__arm_set_fpm_dst_format(-1, __ARM_FPM_E5M2) == ~(7ull << 6));
  assert(__arm_set_fpm_overflow_cvt(0, __ARM_FPM_SATURATE) == 1 << 15);
  assert(__arm_set_fpm_nscale(1, -2) == 0xFE000001);
  assert(__arm_set_fpm_lscale2(__arm_set_fpm_lscale(0, 127), 63) == 0x3F007F0000);
#endif
}
