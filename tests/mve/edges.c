// RUN(x86_64 aarch64): -mmve-portable

#include <arm_mve.h>
#include <stdio.h>
#include <sys/mman.h>

static void show(const char *title, uint32x4_t v) { printf("%s: %x %x %x %x\n", title, v[0], v[1], v[2], v[3]); }
#define SHOW(title, v) show(title, (uint32x4_t)(v))

int main(void) {
  // The last product rounds up to the least normal number, and is flushed all the same.
  float32x4_t a = {0x1p-127f, 0x1p-126f, __builtin_inff(), 0x1p-126f}, b = {4, -.5f, 0, 0x1.fffffep-1f};
  SHOW("products", vmulq(a, b));
  SHOW("fused", vfmaq(vdupq_n_f32(0), a, b));

  // A short name goes by its vectors, and a number converts to their element.
  SHOW("short names", __arm_vaddq(vsubq(vdupq_n_s16(7), 2), 1L));
  SHOW("whole width", vshrq_m(vdupq_n_s32(1), vdupq_n_s32(-5), 32, 0x0FF0));

  enum { PAGE = 1 << 16 };
  uint8_t *end = (uint8_t *)mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
  mprotect(end, PAGE, PROT_NONE);
  vst1q_p(end - 5, vidupq_u8(1, 1), vctp8q(5));
  SHOW("before a guard page", vld1q_z(end - 5, vctp8q(5)));
  SHOW("gathered", vldrbq_gather_offset_z(end - 2, vidupq_u32(0u, 1), vctp32q(2)));
}
