// RUN: --builtins format-1.tbl
#include <arm_neon.h>
#include <assert.h>

static void scalars(void) {
  assert(answer() == 42 && popcount(0xf0f) == 8 && hypotenuse(3, 4) == 5);
  assert(half_f32(3) == 1.5f && half_f64(5) == 2.5);
  assert(overflows(INT32_MAX, 1) && !overflows(1, 1));
  assert(second_letter("mcc") == 'c');
  int32_t word = 0;
  set_byte(&word, 7);
  assert(exchange(&word, 8) == 7 && word == 8);
  assert(rotate8(0x11223344) == 0x22334411 && rotate16(0x11223344) == 0x33441122);
  assert(shift(3, 4) == 48 && high_product(1ull << 63, 6) == 3);
  assert(square_digit(7) == 9 && square_digit(16 + 4) == 6 && truncate(-2.7f) == -2);
  assert(doubledb_s8(-100) == -200 && doubledb_u8(200) == 400 && bits_of(1) == 0x3f800000);
}

static void vectors(void) {
  assert(sat_add_s8(vdup_n_s8(100), vdup_n_s8(100))[7] == 127);
  assert(sat_subq_u8(vdupq_n_u8(1), vdupq_n_u8(2))[15] == 0);
  int32x4_t v = {-1, 2, -3, 4}, zero = {0};
  assert(most_s32(v, zero)[0] == 0 && most_u32((uint32x4_t)v, (uint32x4_t)zero)[0] == UINT32_MAX);
  assert(pick_laneq(v, 3)[0] == 4 && pick_lane(vget_low_s32(v), 0)[1] == -1);
  float from[8] = {0, 1, 2, 3, 4, 5, 6, 7}, to[8];
  reverse_eight(from, to);
  assert(to[0] == 7 && to[6] == 1);
  assert(negatives(v)[1] == 0 && negatives(v)[2] == 4);
  assert(swap((int32x4x2_t){{zero, v}}).val[0][3] == 4);
  assert(edges(v)[1] == 9 && edges(v)[3] == -1);
  assert(vabdq_s32(v, v)[1] == 4 && vabaq_s32(zero, v, v)[1] == 0);
}

#pragma mcc builtins "mine.h"

int main(void) {
  scalars();
  vectors();
  assert(hidden() == 1);
#if defined __aarch64__
  assert(architecture() == 64);
#elif defined __arm__
  assert(architecture() == 32);
#else
  assert(architecture() == 86);
#endif
}
