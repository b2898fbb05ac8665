// RUN(armhf): -march=armv8-a -mfpu=neon-fp-armv8
// AArch32's vector unit flushes subnormals and has one NaN, whichever operands the compiler knows.
#include <arm_neon.h>
#include <stdio.h>

static int failures;

static uint32x2_t known(uint32_t bits) { return vdup_n_u32(bits); }
static uint32x2_t unknown(volatile uint32_t bits) { return vdup_n_u32(bits); }

// Only one lane is read, which invites the optimizer to use a scalar instruction.
#define LANE(call, x, y) \
  ({ float32x2_t a = (float32x2_t)(x), b = (float32x2_t)(y); (void)b; ((uint32x2_t)(call))[0]; })
#define CHECK(call, x, y) { \
    volatile uint32x2_t left = unknown(x), right = unknown(y); \
    uint32_t want = LANE(call, left, right); \
    if (LANE(call, known(x), known(y)) != want || LANE(call, unknown(x), known(y)) != want) \
      failures++, printf("%s on %#x and %#x\n", #call, x, y); \
  }
#define TEST(call) { \
    CHECK(call, 0x1000, 0x1000) CHECK(call, 0x80001000, 0x80000000) CHECK(call, 0x1000, 0) \
    CHECK(call, 0x1000, 0x3f800000) CHECK(call, 0x800000, 0x3f000000) CHECK(call, 0xffc00001, 0x3f800000) \
    CHECK(call, 0x7f800000, 0x7f800001) \
  }

int main(void) {
  TEST(vadd_f32(a, b)) TEST(vsub_f32(a, b)) TEST(vmul_f32(a, b)) TEST(vmul_lane_f32(a, b, 1))
  TEST(vmla_f32(a, a, b)) TEST(vfms_f32(b, a, b)) TEST(vmax_f32(a, b)) TEST(vminnm_f32(a, b))
  TEST(vceq_f32(a, b)) TEST(vcgt_f32(a, b)) TEST(vcagt_f32(a, b)) TEST(vpadd_f32(a, b))
  TEST(vrndm_f32(a)) TEST(vrndp_f32(a)) TEST(vcvtp_s32_f32(a)) TEST(vcvt_u32_f32(a))
  return failures || LANE(vadd_f32(a, b), known(0x1000), known(0x1000)) != 0;
}
