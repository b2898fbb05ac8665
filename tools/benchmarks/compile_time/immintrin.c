#include <immintrin.h>

__m128i sum(__m128i a, __m128i b) { return _mm_add_epi32(a, b); }
