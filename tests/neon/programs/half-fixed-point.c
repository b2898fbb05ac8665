// RUN(aarch64): -march=armv8.2-a+fp16
// RUN(armhf): -march=armv8.2-a+fp16 -mfpu=neon-fp-armv8
// RUN(x86_64):
// Fixed-point conversions of half precision use the whole integer, where clang keeps 16 bits.
#include <arm_fp16.h>
#include <assert.h>

static volatile float16_t half, not_a_number = __builtin_nanf("");
static volatile int32_t word;

int main(void) {
  word = -(3 << 20);
  assert(vcvth_n_f16_s32(word, 12) == -768);
  assert(vcvth_n_f16_u32(word, 16) == 65472);
  word = 2049 << 4 | 1; /* Just above a tie, so it rounds up, and only once. */
  assert(vcvth_n_f16_s32(word, 4) == 2050);

  half = -1000.5;
  assert(vcvth_n_s32_f16(half, 10) == -1024512);
  assert(vcvth_n_u32_f16(half, 10) == 0);
  half = 60000;
  assert(vcvth_n_s32_f16(half, 16) == INT32_MAX);
  assert(vcvth_n_u32_f16(half, 16) == 3932160000);
  assert(vcvth_n_s32_f16(not_a_number, 1) == 0);

#ifndef __arm__
  assert(vcvth_n_s64_f16(half, 16) == 3932160000);
  assert(vcvth_n_u64_f16(half, 1) == 120000);
  assert(vcvth_n_f16_s64(-5 * ((int64_t)1 << 16), 16) == -5);
  assert(vcvth_n_f16_u64((uint64_t)1 << 40, 16) == __builtin_inff());
#endif
}
