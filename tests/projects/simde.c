// Runs SSE intrinsics through SIMDe, which builds them from NEON on Arm.

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/sse4.2.h>
#include <stdio.h>

#include "support.h"

enum { ROUNDS = 20 };
static __m128i integers[ROUNDS + 1];
static __m128 floats[ROUNDS + 1];
static __m128d doubles[ROUNDS + 1];

// Prints a checksum of an expression over `a` and `b`, `x` and `y`, and `p` and `q`.
#define SHOW(expression)                                                                           \
    do {                                                                                           \
        unsigned sum = 0;                                                                          \
        for (int i = 0; i < ROUNDS; i++) {                                                         \
            __m128i a = integers[i], b = integers[i + 1];                                          \
            __m128 x = floats[i], y = floats[i + 1];                                               \
            __m128d p = doubles[i], q = doubles[i + 1];                                            \
            __typeof__(expression) result = expression;                                            \
            sum = sum * 31 + checksum(&result, sizeof result);                                     \
        }                                                                                          \
        printf("%s %08x\n", #expression, sum);                                                     \
    } while (0)

int main(void) {
    fill_bytes(integers, sizeof integers);
    for (int i = 0; i <= ROUNDS; i++) {
        float values[4];
        fill_floats(values, 4);
        floats[i] = _mm_mul_ps(_mm_loadu_ps(values), _mm_set1_ps(100));
        doubles[i] = _mm_cvtps_pd(floats[i]);
    }
    SHOW(_mm_adds_epi16(a, b));
    SHOW(_mm_subs_epu8(a, b));
    SHOW(_mm_avg_epu8(a, b));
    SHOW(_mm_madd_epi16(a, b));
    SHOW(_mm_maddubs_epi16(a, b));
    SHOW(_mm_mulhi_epi16(a, b));
    SHOW(_mm_mulhrs_epi16(a, b));
    SHOW(_mm_mullo_epi32(a, b));
    SHOW(_mm_mul_epu32(a, b));
    SHOW(_mm_mul_epi32(a, b));
    SHOW(_mm_sad_epu8(a, b));
    SHOW(_mm_packs_epi32(a, b));
    SHOW(_mm_packus_epi16(a, b));
    SHOW(_mm_unpackhi_epi8(a, b));
    SHOW(_mm_unpacklo_epi32(a, b));
    SHOW(_mm_shuffle_epi8(a, b));
    SHOW(_mm_sign_epi16(a, b));
    SHOW(_mm_hadd_epi32(a, b));
    SHOW(_mm_hsubs_epi16(a, b));
    SHOW(_mm_min_epu16(a, b));
    SHOW(_mm_max_epi8(a, b));
    SHOW(_mm_cmpgt_epi64(a, b));
    SHOW(_mm_cmpeq_epi8(a, b));
    SHOW(_mm_andnot_si128(a, b));
    SHOW(_mm_testz_si128(a, b));
    SHOW(_mm_abs_epi8(a));
    SHOW(_mm_movemask_epi8(a));
    SHOW(_mm_cvtepi8_epi32(a));
    SHOW(_mm_cvtepu16_epi64(a));
    SHOW(_mm_cvtepi32_ps(a));
    SHOW(_mm_minpos_epu16(a));
    SHOW(_mm_slli_epi16(a, 5));
    SHOW(_mm_srai_epi32(a, 5));
    SHOW(_mm_srli_epi64(a, 5));
    SHOW(_mm_srli_si128(a, 5));
    SHOW(_mm_extract_epi16(a, 5));
    SHOW(_mm_shuffle_epi32(a, 0x4e));
    SHOW(_mm_shufflehi_epi16(a, 0x4e));
    SHOW(_mm_alignr_epi8(a, b, 11));
    SHOW(_mm_blend_epi16(a, b, 11));
    SHOW(_mm_add_ps(x, y));
    SHOW(_mm_div_ps(x, y));
    SHOW(_mm_min_ps(x, y));
    SHOW(_mm_cmplt_ps(x, y));
    SHOW(_mm_hadd_ps(x, y));
    SHOW(_mm_addsub_ps(x, y));
    SHOW(_mm_movehl_ps(x, y));
    SHOW(_mm_unpacklo_ps(x, y));
    SHOW(_mm_mul_ss(x, y));
    SHOW(_mm_shuffle_ps(x, y, 0xb1));
    SHOW(_mm_dp_ps(x, y, 0xb1));
    SHOW(_mm_cvttps_epi32(x));
    SHOW(_mm_cvtps_epi32(x));
    SHOW(_mm_floor_ps(x));
    SHOW(_mm_movemask_ps(x));
    SHOW(_mm_mul_pd(p, q));
    SHOW(_mm_max_pd(p, q));
    SHOW(_mm_cmpge_pd(p, q));
    SHOW(_mm_unpackhi_pd(p, q));
    SHOW(_mm_cvtpd_ps(p));
    SHOW(_mm_ceil_pd(p));
    SHOW(_mm_blendv_ps(x, y, _mm_castsi128_ps(a)));
    SHOW(_mm_crc32_u32(i, _mm_cvtsi128_si32(a)));
}
