// RUN:
// Intrinsics behave like functions, and an immediate may be any constant.
#include <arm_neon.h>
#include <assert.h>

enum { TWO = 2 };

static int32x4_t (*const operations[])(int32x4_t, int32x4_t) = {vaddq_s32, &vmulq_s32};

/* A program's own function wins. */
static int vabsq_s32(int x) { return x + 100; }

#define WINDOW(low, high, n) ((n) == 4 ? (high) : vextq_s32(low, high, n))

int main(void) {
  int32x4_t v = vld1q_s32((const int32_t[]){2, 3, 5, 7});
  assert(vsubq_s32((int32x4_t){10, 20, 30, 40}, v)[3] == 33);
  assert((vnegq_s32)(v)[0] == -2);
  assert(vabsq_s32(1) == 101);

  assert(operations[0](v, v)[2] == 10 && operations[1](v, v)[2] == 25);
  int32x4x2_t (*volatile zip)(int32x4_t, int32x4_t) = vzipq_s32;
  assert(zip(v, v).val[1][1] == 5);
  void (*volatile store)(int32_t *, int32x4x2_t) = vst2q_s32;
  int32_t memory[8];
  store(memory, (int32x4x2_t){{v, -v}});
  assert(memory[2] == 3 && memory[3] == -3);

  const int one = 1;
  assert(vgetq_lane_s32(v, one) == 3);
  assert(vgetq_lane_s32(v, TWO + one) == 7);
  assert(vgetq_lane_s32(vshlq_n_s32(v, sizeof(int32_t)), 0) == 32);

  assert(WINDOW(v, -v, 1)[3] == -2 && WINDOW(v, -v, 4)[3] == -7);
  if (sizeof v == 8) v = vshrq_n_s32(v, 64);

  int calls = 0;
  vdupq_n_s32(calls++);
  assert(calls == 1);
}
