// GOLDEN: -emit-llvm --brief
// GOLDEN(code): -S -O2 --source --target=aarch64-linux-gnu
// GOLDEN(cycles): --cycles -mcpu=neoverse-v2
// GOLDEN(march): --print-needed-march
//
// A kernel whose intrinsics, instructions, speed and needs are pinned by the files beside it.
//
//   mcc --test examples/golden
//   mcc --test examples/golden --bless

#include <arm_neon.h>

// Adds `gain` times each sample to `mix`, all in Q15. `count` is a multiple of 8.
void mix_in(int16_t *mix, const int16_t *samples, int16_t gain, long count) {
  for (long i = 0; i < count; i += 8) {
    int16x8_t sum = vqrdmlahq_s16(vld1q_s16(mix + i), vld1q_s16(samples + i), vdupq_n_s16(gain));
    vst1q_s16(mix + i, sum);
  }
}
