// ERRORS: --target=x86_64-linux-gnu -fsyntax-only

#include <immintrin.h>

__m128d other_lanes(__m128d x) { return _mm_add_ps(x, x); }
__m128i other_size(__m128i x) { return _mm256_add_epi32(x, x); }
__m128i other_bits(__m128 x) { return _mm_shuffle_epi32(x, 1); }
__m128 a_number(__m128 x) { return _mm_mul_ps(x, 2.0f); }
__m128 a_half(__m256 x) { return x; }
__m128 no_suffix(__m128 x) { return _mm_add(x, x); }
__m128i a_slip(__m128i x) { return _mm_add_epi23(x, x); }
__m128i a_variable(__m128i x, int n) { return _mm_slli_si128(x, n); }
int no_such_lane(__m128i x) { return _mm_extract_epi16(x, 8); }
__m128i no_feature(__m128i x) { return _mm_shuffle_epi8(x, x); }

__attribute__((target("avx2"))) __m128 a_scale(float *p, __m128i x) { return _mm_i32gather_ps(p, x, 3); }
