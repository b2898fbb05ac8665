#include "dot.h"

#include <arm_neon.h>

#include "scale.h"

float dot(const float *a, const float *b) {
    return SCALE * vaddvq_f32(vmulq_f32(vld1q_f32(a), vld1q_f32(b)));
}
