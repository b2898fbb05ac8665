// Kernels as an image, audio or inference library has them: vector loops with scalar tails.

#include <arm_neon.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Images

void rgb_to_gray(uint8_t *restrict gray, const uint8_t *restrict rgb, size_t pixels) {
    size_t i = 0;
    for (; i + 8 <= pixels; i += 8) {
        uint8x8x3_t pixel = vld3_u8(rgb + 3 * i);
        uint16x8_t sum = vmull_u8(pixel.val[0], vdup_n_u8(77));
        sum = vmlal_u8(sum, pixel.val[1], vdup_n_u8(150));
        sum = vmlal_u8(sum, pixel.val[2], vdup_n_u8(29));
        vst1_u8(gray + i, vrshrn_n_u16(sum, 8));
    }
    for (; i < pixels; i++)
        gray[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2] + 128) >> 8;
}

static inline uint8x8_t divide_by_255(uint16x8_t x) { return vraddhn_u16(x, vrshrq_n_u16(x, 8)); }

void blend_over(uint8_t *destination, const uint8_t *source, size_t pixels) {
    for (size_t i = 0; i + 8 <= pixels; i += 8) {
        uint8x8x4_t top = vld4_u8(source + 4 * i);
        uint8x8x4_t bottom = vld4_u8(destination + 4 * i);
        uint8x8_t remaining = vmvn_u8(top.val[3]);
        for (int channel = 0; channel < 4; channel++) {
            uint8x8_t dimmed = divide_by_255(vmull_u8(bottom.val[channel], remaining));
            bottom.val[channel] = vqadd_u8(top.val[channel], dimmed);
        }
        vst4_u8(destination + 4 * i, bottom);
    }
}

static inline int16x8_t centred(const uint8_t *samples) {
    return vreinterpretq_s16_u16(vsubl_u8(vld1_u8(samples), vdup_n_u8(128)));
}

void yuv_to_rgb(uint8_t *rgb, const uint8_t *y, const uint8_t *u, const uint8_t *v, size_t pixels) {
    for (size_t i = 0; i + 8 <= pixels; i += 8) {
        int16x8_t luma = vreinterpretq_s16_u16(vshll_n_u8(vld1_u8(y + i), 6));
        int16x8_t blue = centred(u + i), red = centred(v + i);
        uint8x8x3_t pixel;
        pixel.val[0] = vqrshrun_n_s16(vmlaq_n_s16(luma, red, 90), 6);
        pixel.val[1] = vqrshrun_n_s16(vmlsq_n_s16(vmlsq_n_s16(luma, blue, 22), red, 46), 6);
        pixel.val[2] = vqrshrun_n_s16(vmlaq_n_s16(luma, blue, 113), 6);
        vst3_u8(rgb + 3 * i, pixel);
    }
}

void halve(uint8_t *small, const uint8_t *large, size_t width, size_t height) {
    for (size_t row = 0; row + 2 <= height; row += 2) {
        const uint8_t *upper = large + row * width, *lower = upper + width;
        uint8_t *out = small + row / 2 * (width / 2);
        for (size_t x = 0; x + 16 <= width; x += 16) {
            uint16x8_t sum = vpadalq_u8(vpaddlq_u8(vld1q_u8(upper + x)), vld1q_u8(lower + x));
            vst1_u8(out + x / 2, vrshrn_n_u16(sum, 2));
        }
    }
}

uint32_t block_difference(const uint8_t *a, const uint8_t *b, size_t stride) {
    uint16x8_t sum = vdupq_n_u16(0);
    for (int row = 0; row < 16; row++, a += stride, b += stride) {
        uint8x16_t left = vld1q_u8(a), right = vld1q_u8(b);
        sum = vabal_u8(sum, vget_low_u8(left), vget_low_u8(right));
        sum = vabal_high_u8(sum, left, right);
    }
    return vaddlvq_u16(sum);
}

// Audio

void filter(int16_t *out, const int16_t *in, size_t count, const int16_t *taps, size_t length) {
    for (size_t i = 0; i + 8 <= count; i += 8) {
        int32x4_t low = vdupq_n_s32(0), high = low;
        for (size_t k = 0; k + 4 <= length; k += 4) {
            int16x4_t weights = vld1_s16(taps + k);
            int16x8_t now = vld1q_s16(in + i + k), next = vld1q_s16(in + i + k + 8);
#define TAP(lane)                                                                \
    low = vmlal_lane_s16(low, vget_low_s16(vextq_s16(now, next, lane)), weights, lane); \
    high = vmlal_high_lane_s16(high, vextq_s16(now, next, lane), weights, lane)
            TAP(0);
            TAP(1);
            TAP(2);
            TAP(3);
        }
        vst1q_s16(out + i, vcombine_s16(vqrshrn_n_s32(low, 15), vqrshrn_n_s32(high, 15)));
    }
}

void interleave(int16_t *frames, const float *left, const float *right, size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        int16x4x2_t frame = {{
            vqmovn_s32(vcvtq_n_s32_f32(vld1q_f32(left + i), 15)),
            vqmovn_s32(vcvtq_n_s32_f32(vld1q_f32(right + i), 15)),
        }};
        vst2_s16(frames + 2 * i, frame);
    }
    for (; i < count; i++) {
        frames[2 * i] = fmaxf(-32768, fminf(32767, left[i] * 32768));
        frames[2 * i + 1] = fmaxf(-32768, fminf(32767, right[i] * 32768));
    }
}

void multiply_spectra(float *out, const float *a, const float *b, size_t bins) {
    for (size_t i = 0; i + 4 <= bins; i += 4) {
        float32x4x2_t x = vld2q_f32(a + 2 * i), y = vld2q_f32(b + 2 * i), product;
        product.val[0] = vfmsq_f32(vmulq_f32(x.val[0], y.val[0]), x.val[1], y.val[1]);
        product.val[1] = vfmaq_f32(vmulq_f32(x.val[0], y.val[1]), x.val[1], y.val[0]);
        vst2q_f32(out + 2 * i, product);
    }
}

// Inference

typedef struct {
    float scale;
    int8_t values[32];
} Block;

void quantize(Block *blocks, const float *values, size_t count) {
    for (size_t b = 0; b < count; b++, values += 32) {
        float32x4_t parts[8], largest = vdupq_n_f32(0);
        for (int i = 0; i < 8; i++) {
            parts[i] = vld1q_f32(values + 4 * i);
            largest = vmaxq_f32(largest, vabsq_f32(parts[i]));
        }
        float scale = vmaxvq_f32(largest) / 127, inverse = scale ? 1 / scale : 0;
        blocks[b].scale = scale;
        for (int i = 0; i < 8; i += 2) {
            int16x4_t low = vmovn_s32(vcvtnq_s32_f32(vmulq_n_f32(parts[i], inverse)));
            int16x4_t high = vmovn_s32(vcvtnq_s32_f32(vmulq_n_f32(parts[i + 1], inverse)));
            vst1_s8(blocks[b].values + 4 * i, vmovn_s16(vcombine_s16(low, high)));
        }
    }
}

float quantized_dot(const Block *a, const Block *b, size_t count) {
    float32x4_t total = vdupq_n_f32(0);
    for (size_t i = 0; i < count; i++) {
        int32x4_t sum = vdupq_n_s32(0);
        for (int half = 0; half < 32; half += 16) {
            int8x16_t x = vld1q_s8(a[i].values + half), y = vld1q_s8(b[i].values + half);
            sum = vpadalq_s16(sum, vmull_s8(vget_low_s8(x), vget_low_s8(y)));
            sum = vpadalq_s16(sum, vmull_high_s8(x, y));
        }
        total = vfmaq_n_f32(total, vcvtq_f32_s32(sum), a[i].scale * b[i].scale);
    }
    return vaddvq_f32(total);
}

static inline float32x4_t exponential(float32x4_t x) {
    x = vmaxq_f32(x, vdupq_n_f32(-87));
    float32x4_t whole = vrndnq_f32(vmulq_n_f32(x, 1.44269504f));
    float32x4_t rest = vfmsq_n_f32(x, whole, 0.69314718f);
    float32x4_t series = vfmaq_n_f32(vdupq_n_f32(1.0f / 24), rest, 1.0f / 120);
    series = vfmaq_f32(vdupq_n_f32(1.0f / 6), series, rest);
    series = vfmaq_f32(vdupq_n_f32(0.5f), series, rest);
    series = vfmaq_f32(vdupq_n_f32(1), series, rest);
    series = vfmaq_f32(vdupq_n_f32(1), series, rest);
    int32x4_t exponent = vshlq_n_s32(vcvtq_s32_f32(whole), 23);
    return vreinterpretq_f32_s32(vaddq_s32(vreinterpretq_s32_f32(series), exponent));
}

void softmax(float *values, size_t count) {
    float32x4_t largest = vdupq_n_f32(-INFINITY), sum = vdupq_n_f32(0);
    for (size_t i = 0; i < count; i += 4)
        largest = vmaxq_f32(largest, vld1q_f32(values + i));
    largest = vdupq_n_f32(vmaxvq_f32(largest));
    for (size_t i = 0; i < count; i += 4) {
        float32x4_t power = exponential(vsubq_f32(vld1q_f32(values + i), largest));
        vst1q_f32(values + i, power);
        sum = vaddq_f32(sum, power);
    }
    float inverse = 1 / vaddvq_f32(sum);
    for (size_t i = 0; i < count; i += 4)
        vst1q_f32(values + i, vmulq_n_f32(vld1q_f32(values + i), inverse));
}

void multiply_tile(float *c, const float *a, const float *b, size_t depth, size_t stride) {
    float32x4_t sums[4][2];
    memset(sums, 0, sizeof sums);
    for (size_t k = 0; k < depth; k++) {
        float32x4_t column = vld1q_f32(a + 4 * k);
        float32x4x2_t row = vld1q_f32_x2(b + 8 * k);
        for (int half = 0; half < 2; half++) {
            sums[0][half] = vfmaq_laneq_f32(sums[0][half], row.val[half], column, 0);
            sums[1][half] = vfmaq_laneq_f32(sums[1][half], row.val[half], column, 1);
            sums[2][half] = vfmaq_laneq_f32(sums[2][half], row.val[half], column, 2);
            sums[3][half] = vfmaq_laneq_f32(sums[3][half], row.val[half], column, 3);
        }
    }
    for (int i = 0; i < 4; i++)
        for (int half = 0; half < 2; half++)
            vst1q_f32(c + i * stride + 4 * half, sums[i][half]);
}

// Bytes

const uint8_t *find_byte(const uint8_t *bytes, size_t count, uint8_t wanted) {
    size_t i = 0;
    for (; i + 16 <= count; i += 16) {
        uint8x16_t equal = vceqq_u8(vld1q_u8(bytes + i), vdupq_n_u8(wanted));
        uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(equal), 4);
        uint64_t mask = vget_lane_u64(vreinterpret_u64_u8(nibbles), 0);
        if (mask)
            return bytes + i + __builtin_ctzll(mask) / 4;
    }
    return memchr(bytes + i, wanted, count - i);
}

void encode_base64(uint8_t *text, const uint8_t *bytes, size_t count) {
    static const uint8_t digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8x16x4_t table = vld1q_u8_x4(digits);
    uint8x16_t six_bits = vdupq_n_u8(63);
    for (; count >= 48; count -= 48, bytes += 48, text += 64) {
        uint8x16x3_t in = vld3q_u8(bytes);
        uint8x16x4_t out = {{
            vshrq_n_u8(in.val[0], 2),
            vandq_u8(vsliq_n_u8(vshrq_n_u8(in.val[1], 4), in.val[0], 4), six_bits),
            vandq_u8(vsliq_n_u8(vshrq_n_u8(in.val[2], 6), in.val[1], 2), six_bits),
            vandq_u8(in.val[2], six_bits),
        }};
        for (int i = 0; i < 4; i++)
            out.val[i] = vqtbl4q_u8(table, out.val[i]);
        vst4q_u8(text, out);
    }
}
