// RUN(aarch64 x86_64):
// RUN(armhf): -march=armv8-a -mfpu=neon-fp-armv8
// Folding an intrinsic at compile time gives what its instruction would.
#include <arm_neon.h>
#include <assert.h>

int main(void) {
  const float32x4_t extremes = {1e10f, -1e10f, __builtin_nanf(""), -1.5f};
  int32x4_t s = vcvtq_s32_f32(extremes);
  assert(s[0] == INT32_MAX && s[1] == INT32_MIN && s[2] == 0 && s[3] == -1);
  uint32x4_t u = vcvtq_u32_f32(extremes);
  assert(u[0] == UINT32_MAX && u[1] == 0 && u[2] == 0 && u[3] == 0);

  const float32x2_t infinite = vdup_n_f32(__builtin_inff());
  assert(vcvt_s32_f32(infinite)[0] == INT32_MAX && vcvt_u32_f32(infinite)[1] == UINT32_MAX);
  assert(vcvt_s32_f32(vneg_f32(infinite))[0] == INT32_MIN);

  const float32x2_t zeros = {0.0f, -0.0f}, swapped = {-0.0f, 0.0f};
  uint32x2_t larger = vreinterpret_u32_f32(vmaxnm_f32(zeros, swapped));
  uint32x2_t smaller = vreinterpret_u32_f32(vminnm_f32(zeros, swapped));
  assert(larger[0] == 0 && larger[1] == 0 && smaller[0] == 1u << 31 && smaller[1] == 1u << 31);

  assert(vshr_n_s8(vdup_n_s8(-1), 8)[0] == -1 && vshr_n_u8(vdup_n_u8(255), 8)[0] == 0);
  assert(vabs_s8(vdup_n_s8(INT8_MIN))[0] == INT8_MIN && vclz_u8(vdup_n_u8(0))[0] == 8);
}
