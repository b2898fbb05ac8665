// NEON kernels as people write them. Prints each one's name, nanoseconds a call and checksum.
#ifdef WITH_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon.h>
#else
#include <arm_neon.h>
#endif

#include "../timer.h"

static void multiply_hash(void) {
  uint64x2_t state[2] = {vdupq_n_u64(1), vdupq_n_u64(2)};
  for (int i = 0; i < 4 * COUNT; i += 32)
    for (int part = 0; part < 2; part++) {
      uint64x2_t data = vreinterpretq_u64_u8(vld1q_u8(bytes + i + 16 * part));
      uint64x2_t keyed = veorq_u64(data, vreinterpretq_u64_u8(vld1q_u8(other + i + 16 * part)));
      uint64x2_t mixed = vmlal_u32(vextq_u64(data, data, 1), vmovn_u64(keyed), vshrn_n_u64(keyed, 32));
      state[part] = vaddq_u64(state[part], mixed);
    }
  vst1q_u64(out.u64, veorq_u64(state[0], state[1]));
}

static void int8_dot_product(void) {
  int32x4_t sum = vdupq_n_s32(0);
  for (int i = 0; i < 4 * COUNT; i += 16)
    sum = vdotq_s32(sum, vld1q_s8((int8_t *)bytes + i), vld1q_s8((int8_t *)other + i));
  out.u32[0] = vaddvq_s32(sum);
}

static void absolute_differences(void) {
  uint32x4_t sum = vdupq_n_u32(0);
  for (int i = 0; i < 4 * COUNT; i += 16)
    sum = vpadalq_u16(sum, vpaddlq_u8(vabdq_u8(vld1q_u8(bytes + i), vld1q_u8(other + i))));
  out.u32[0] = vaddvq_u32(sum);
}

static void rgb_to_grey(void) {
  for (int i = 0; i < COUNT; i += 8) {
    uint8x8x3_t rgb = vld3_u8(bytes + 3 * i);
    uint16x8_t grey = vmull_u8(rgb.val[0], vdup_n_u8(77));
    grey = vmlal_u8(vmlal_u8(grey, rgb.val[1], vdup_n_u8(150)), rgb.val[2], vdup_n_u8(29));
    vst1_u8(out.u8 + i, vrshrn_n_u16(grey, 8));
  }
}

static int16x8_t chroma(const uint8_t *plane) {
  return vshll_n_s8(vreinterpret_s8_u8(veor_u8(vld1_u8(plane), vdup_n_u8(128))), 7);
}

static void yuv_to_rgba(void) {
  for (int i = 0; i < COUNT; i += 8) {
    int16x8_t y = vreinterpretq_s16_u16(vshll_n_u8(vld1_u8(bytes + i), 4));
    int16x8_t u = chroma(other + i), v = chroma(other + COUNT + i);
    int16x8_t green = vaddq_s16(vqdmulhq_n_s16(u, 1410), vqdmulhq_n_s16(v, 2925));
    uint8x8x4_t rgba = {{vqrshrun_n_s16(vaddq_s16(y, vqdmulhq_n_s16(v, 5743)), 4),
                         vqrshrun_n_s16(vsubq_s16(y, green), 4),
                         vqrshrun_n_s16(vaddq_s16(y, vqdmulhq_n_s16(u, 7258)), 4), vdup_n_u8(255)}};
    vst4_u8(out.u8 + 4 * i, rgba);
  }
}

static void fixed_point_fir(void) {
  for (int i = 0; i < COUNT; i += 4) {
    int32x4_t sum = vdupq_n_s32(0);
    for (int tap = 0; tap < TAPS; tap++) sum = vmlal_n_s16(sum, vld1_s16(samples + i + tap), samples[tap] / 8);
    vst1_s16(out.s16 + i, vqrshrn_n_s32(sum, 13));
  }
}

static void fused_float_fir(void) {
  for (int i = 0; i < COUNT; i += 4) {
    float32x4_t sum = vdupq_n_f32(0);
    for (int tap = 0; tap < TAPS; tap++) sum = vfmaq_n_f32(sum, vld1q_f32(floats + i + tap), floats[tap]);
    vst1q_f32(out.f32 + i, sum);
  }
}

static void quantize(void) {
  float32x4_t largest = vdupq_n_f32(0);
  for (int i = 0; i < COUNT; i += 4) largest = vmaxq_f32(largest, vabsq_f32(vld1q_f32(floats + i)));
  float scale = 127 / vmaxvq_f32(largest);
  for (int i = 0; i < COUNT; i += 8) {
    int16x4_t lo = vqmovn_s32(vcvtq_s32_f32(vrndnq_f32(vmulq_n_f32(vld1q_f32(floats + i), scale))));
    int16x4_t hi = vqmovn_s32(vcvtq_s32_f32(vrndnq_f32(vmulq_n_f32(vld1q_f32(floats + i + 4), scale))));
    vst1_s8(out.s8 + i, vqmovn_s16(vcombine_s16(lo, hi)));
  }
}

static void hex_encode(void) {
  uint8x16_t digits = vld1q_u8((const uint8_t *)"0123456789abcdef");
  for (int i = 0; i < COUNT; i += 16) {
    uint8x16_t data = vld1q_u8(bytes + i);
    uint8x16x2_t text = {{vqtbl1q_u8(digits, vshrq_n_u8(data, 4)),
                          vqtbl1q_u8(digits, vandq_u8(data, vdupq_n_u8(15)))}};
    vst2q_u8(out.u8 + 2 * i, text);
  }
}

int main(void) {
  fill_data();
  MEASURE(multiply_hash), MEASURE(int8_dot_product), MEASURE(absolute_differences);
  MEASURE(rgb_to_grey), MEASURE(yuv_to_rgba), MEASURE(fixed_point_fir);
  MEASURE(fused_float_fir), MEASURE(quantize), MEASURE(hex_encode);
}
