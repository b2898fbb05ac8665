// NEON's types work with GNU C's operators, casts and `typeof`.
// RUN:
#include <arm_neon.h>

static const uint32x4_t ones = (uint32x4_t)(float32x4_t){1, 1, 1, 1};
static __typeof__(vaddq_u32) *add = vaddq_u32;
__typeof__(vaddq_u32) unused;

int main(void) {
  uint32x4_t a = {1, 5, 0, 7}, b = {2, 2, 2, 9};
  uint32x4_t either = (a > b) | (a == 0), not_greater = a & ~(a > b);
  uint32x4_t sum = add(vbslq_u32((a > b) ^ (a > 4), a, b), not_greater);
  return ones[3] != 0x3f800000 || either[0] || !either[2] || sum[1] != 2 || sum[3] != 14;
}
