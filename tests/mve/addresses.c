// RUN(x86_64 aarch64): -mmve-portable -w

// Pointers survive 32-bit lanes, wherever they point and however they are cut.
#include <arm_mve.h>
#include <stdio.h>
#include <stdlib.h>

static int32_t global[4] = {1, 2, 3, 4};
static const uint32x4_t backwards = {12, 8, 4, 0};

static void show(int32x4_t v) { printf("%d %d %d %d\n", v[0], v[1], v[2], v[3]); }

static void by_cast(int32_t *p) { show(vldrwq_gather_base_s32(backwards + (uint32_t)p, 0)); }

static void by_constant(void) { show(vldrwq_gather_base_s32(vaddq(backwards, (uint32_t)global), 0)); }

static void by_variable(int32_t *p) {
  uintptr_t before = (uintptr_t)p - 16;
  uint32x4_t addresses = vaddq_n_u32(backwards, before);
  // Neither of these makes an address.
  if ((uint32_t)global % 4 || (uint32_t)global & 3) abort();
  vstrwq_scatter_base_wb_p(&addresses, 16, vdupq_n_s32(0), vctp32q(1));
  show(vldrwq_gather_base_s32(addresses, 0));
}

#ifdef ELSEWHERE
static uint32x4_t lanes_at(int32_t *p) { return backwards + (uint32_t)p; }
#endif

int main(void) {
  int32_t local[4] = {5, 6, 7, 8};
#ifdef ELSEWHERE
  show(vldrwq_gather_base_s32(lanes_at(local), 0));
#elif defined APART
  show(vldrwq_gather_base_s32((uint32x4_t){(uint32_t)local, (uint32_t)global}, 0));
#endif
  by_cast(global), by_cast(local), by_constant(), by_variable(local);
  // An offset of 32 bits wraps, as an address does on the Cortex-M.
  show(vldrwq_gather_shifted_offset(global + 3, (uint32x4_t){0, -1, -2, -3}));
}
