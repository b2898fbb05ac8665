// FILECHECK: -emit-llvm
// FILECHECK(CODE): -O2 -S -o - --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard

#include <arm_mve.h>

// CHECK: target triple = "thumbv8.1m.main
_Static_assert(__ARM_FEATURE_MVE == 3, "an inspection is for a Cortex-M55");

// CHECK: @llvm.arm.mve.add.predicated.v4f32.v4i1
// CHECK-CODE: vaddt.f32
float32x4_t add(float32x4_t a, float32x4_t b, mve_pred16_t p) { return vaddq_x(a, b, p); }

// LLVM crashes on its intrinsic for this.
// CHECK-CODE-LABEL: whole_width:
// CHECK-CODE: vshr{{t?}}.s16 {{.*}}#15
int16x8_t whole_width(int16x8_t a, mve_pred16_t p) { return vshrq_m(a, a, 16, p); }

// A factor stays in its register, and the addresses step with the accesses.
// CHECK-CODE-LABEL: scale:
// CHECK-CODE: vmul.f32 q{{.}}, q{{.}}, r
// CHECK-CODE: ], #16
void scale(float *p, float factor, int rounds) {
  for (; rounds > 0; rounds--, p += 4) vst1q(p, vmulq(vld1q(p), factor));
}

// LLVM would fold this, and keep a subnormal number that the instruction flushes.
// CHECK-CODE-LABEL: times_one:
// CHECK-CODE: vmul.f32
float32x4_t times_one(float32x4_t a) { return vmulq_n_f32(a, 1); }
