// ERRORS: -fsyntax-only --target=aarch64-linux-gnu
void before_the_header(const float *p) {
  vld1q_f32(p);
  float32x4_t v;
}

#include <arm_neon.h>

void after_it(float32x4_t v, float16x8_t h) {
  vaddq_f23(v, v);
  vaddvq_float32(v);
  __crc32b(0, 0);
  vmmlaq_f16(h, h, h);
}
