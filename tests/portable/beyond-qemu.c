// The instructions that qemu cannot run, against their definitions written as loops.
// RUN(x86_64):
// RUN(x86_64): -march=native
#include <arm_neon.h>
#include <assert.h>
#include <math.h>

// Field number `position` of `width` bits, counted from the low end of the first byte.
static int field(uint8x16_t packed, int width, int position) {
  return packed[position * width / 8] >> position * width % 8 & ((1 << width) - 1);
}

static void look_ups(uint8x16_t packed) {
  uint8x16_t bytes = {9, 8, 7, 6, 15, 14, 13, 12, 21, 22, 23, 24, 200, 201, 202, 203};
  uint16x8x2_t words = {{{1, 300, 3, 500, 5, 700, 7, 900}, {11, 1200, 13, 1400, 15, 1600, 17, 1800}}};
  for (int i = 0; i < 16; i++) {
    assert(vluti2q_laneq_u8(bytes, packed, 3)[i] == bytes[field(packed, 2, 48 + i)]);
    assert(vluti2_lane_u8(vget_low_u8(bytes), vget_low_u8(packed), 1)[i] == bytes[field(packed, 2, 16 + i)]);
    assert(vluti4q_laneq_u8(bytes, packed, 1)[i] == bytes[field(packed, 4, 16 + i)]);
  }
  for (int i = 0; i < 8; i++) {
    assert(vluti2q_laneq_u16(words.val[0], packed, 5)[i] == words.val[0][field(packed, 2, 40 + i)]);
    int index = field(packed, 4, 16 + i);
    assert(vluti4q_laneq_u16_x2(words, packed, 2)[i] == words.val[index / 8][index % 8]);
  }
}

int main(void) {
  uint8x16_t packed;
  for (unsigned round = 0, seed = 1; round < 50; round++) {
    for (int i = 0; i < 16; i++) packed[i] = (seed = seed * 1103515245 + 12345) >> 16;
    look_ups(packed);
  }

  float32x4_t a = {-3, 2, -0.0f, NAN}, b = {1, -5, 0, 1};
  float32x4_t larger = vamaxq_f32(a, b), smaller = vaminq_f32(a, b);
  assert(larger[0] == 3 && larger[1] == 5 && isnan(larger[3]));
  assert(smaller[0] == 1 && smaller[1] == 2 && !signbit(smaller[2]) && isnan(smaller[3]));

  float32x4_t scaled = vscaleq_f32(vdupq_n_f32(3), (int32x4_t){4, -149, INT32_MAX, INT32_MIN});
  assert(scaled[0] == 48 && scaled[1] == 0x3p-149f && isinf(scaled[2]) && scaled[3] == 0);
  float64x2_t doubles = vscaleq_f64(vdupq_n_f64(3), (int64x2_t){-2, 1LL << 32});
  assert(doubles[0] == 0.75 && isinf(doubles[1]));
  assert(vscale_f16(vdup_n_f16(3), vdup_n_s16(-24))[0] == 0x3p-24);
}
