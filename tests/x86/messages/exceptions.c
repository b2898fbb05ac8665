// ERRORS: --target=aarch64-linux-gnu -mx86-portable -ftrapping-math -S -o -
// Only where other instructions stand in for x86's, and compute with floats.

#include <immintrin.h>

__m128 exact(__m128 a, __m128 b) { return _mm_blendv_ps(_mm_add_ps(a, b), a, b); }
__m128i imitated(__m128 a) { return _mm_cvtps_epi32(a); }
__m128 through_another(__m128 a) { return _mm_floor_ps(a); }
