// RUN:
// A load or a store through `void *` assumes no alignment.
#include <arm_neon.h>
#include <assert.h>
#include <string.h>

static _Alignas(16) uint8_t source[80], copy[80];

#define COPIES(size, statement) \
  memset(copy, 0, sizeof copy); \
  statement; \
  assert(!memcmp(copy + 1, source + 1, size));

#define WHOLE(T) \
  COPIES(8, vst1_##T(to, vld1_##T(from))) \
  COPIES(16, vst1q_##T(to, vld1q_##T(from))) \
  COPIES(16, vst1_##T##_x2(to, vld1_##T##_x2(from))) \
  COPIES(64, vst1q_##T##_x4(to, vld1q_##T##_x4(from))) \
  COPIES(16, vst2_##T(to, vld2_##T(from))) \
  COPIES(24, vst3_##T(to, vld3_##T(from))) \
  COPIES(2, vst1_##T(to, vld1_dup_##T(from))) \
  COPIES(2, vst4_##T(to, vld4_dup_##T(from))) \
  COPIES(2, vst1q_lane_##T(to, vld1q_lane_##T(from, vdupq_n_##T(0), 1), 1))

int main(void) {
  for (int i = 0; i < 80; i++) source[i] = i;
  void *volatile from = source + 1, *volatile to = copy + 1;
  WHOLE(u16) WHOLE(s32) WHOLE(f32) WHOLE(u64)
  COPIES(8, vst2_lane_f32(to, vld2_lane_f32(from, vld2_f32(to), 1), 1))
  COPIES(16, vstrq_p128(to, vldrq_p128(from)))
}
