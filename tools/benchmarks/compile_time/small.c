// One short NEON function, whose compile time is mostly start-up and the header.

#include <arm_neon.h>

float dot(const float *a, const float *b, int count) {
    float32x4_t sum = vdupq_n_f32(0);
    for (int i = 0; i < count; i += 4)
        sum = vfmaq_f32(sum, vld1q_f32(a + i), vld1q_f32(b + i));
    return vaddvq_f32(sum);
}

int32x4_t rounded(float32x4_t v) { return vcvtnq_s32_f32(v); }
