// The kernels of kernels.c as people write them for AVX2: whole vectors, and then a tail.
#include <immintrin.h>
#include <math.h>

#include "main.h"

static __m256i load(const void *p) { return _mm256_loadu_si256(p); }

static void saxpy(void) {
  int64_t i = 0, n = length;
  for (; i + 8 <= n; i += 8) {
    __m256 x = _mm256_loadu_ps(floats + i), y = _mm256_loadu_ps(floats + i + TAPS);
    _mm256_storeu_ps(out.f32 + i, _mm256_fmadd_ps(x, _mm256_set1_ps(3), y));
  }
  for (; i < n; i++) out.f32[i] = fmaf(floats[i], 3, floats[i + TAPS]);
}

static void dot_product(void) {
  int64_t i = 0, n = length;
  __m256 sum = _mm256_setzero_ps();
  for (; i + 8 <= n; i += 8)
    sum = _mm256_fmadd_ps(_mm256_loadu_ps(floats + i), _mm256_loadu_ps(floats + i + TAPS), sum);
  __m256i tail = _mm256_cmpgt_epi32(_mm256_set1_epi32(n - i), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  sum = _mm256_fmadd_ps(_mm256_maskload_ps(floats + i, tail), _mm256_maskload_ps(floats + i + TAPS, tail), sum);
  sum = _mm256_hadd_ps(sum, sum);
  sum = _mm256_hadd_ps(sum, sum);
  out.f32[0] = sum[0] + sum[4];
}

static void leaky_relu(void) {
  int64_t i = 0, n = length;
  for (; i + 8 <= n; i += 8) {
    __m256 x = _mm256_loadu_ps(floats + i), is_negative = _mm256_cmp_ps(x, _mm256_setzero_ps(), _CMP_LT_OQ);
    _mm256_storeu_ps(out.f32 + i, _mm256_blendv_ps(x, _mm256_mul_ps(x, _mm256_set1_ps(0.1f)), is_negative));
  }
  for (; i < n; i++) out.f32[i] = floats[i] < 0 ? floats[i] * 0.1f : floats[i];
}

static void quantize(void) {
  int64_t i = 0, n = length;
  for (; i + 8 <= n; i += 8) {
    __m256i words = _mm256_cvtps_epi32(_mm256_mul_ps(_mm256_loadu_ps(floats + i), _mm256_set1_ps(127)));
    __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    _mm_storeu_si64(out.s8 + i, _mm_packs_epi16(halves, halves));
  }
  for (; i < n; i++) out.s8[i] = rintf(floats[i] * 127);
}

static void look_up(void) {
  int64_t i = 0, n = length;
  for (; i + 8 <= n; i += 8)
    _mm256_storeu_ps(out.f32 + i, _mm256_i32gather_ps(floats, _mm256_cvtepu8_epi32(_mm_loadu_si64(bytes + i)), 4));
  for (; i < n; i++) out.f32[i] = floats[bytes[i]];
}

static void saturating_add(void) {
  int64_t i = 0, n = 4 * length;
  for (; i + 32 <= n; i += 32)
    _mm256_storeu_si256((__m256i *)(out.u8 + i), _mm256_adds_epu8(load(bytes + i), load(other + i)));
  for (; i < n; i++) out.u8[i] = bytes[i] + other[i] > 255 ? 255 : bytes[i] + other[i];
}

static void int8_dot_product(void) {
  int64_t i = 0, n = 4 * length;
  __m256i sums = _mm256_setzero_si256();
  for (; i + 16 <= n; i += 16) {
    __m256i a = _mm256_cvtepi8_epi16(_mm_loadu_si128((__m128i *)(bytes + i)));
    __m256i b = _mm256_cvtepi8_epi16(_mm_loadu_si128((__m128i *)(other + i)));
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
  }
  sums = _mm256_hadd_epi32(sums, sums);
  sums = _mm256_hadd_epi32(sums, sums);
  int32_t sum = _mm256_extract_epi32(sums, 0) + _mm256_extract_epi32(sums, 4);
  for (; i < n; i++) sum += (int8_t)bytes[i] * (int8_t)other[i];
  out.u32[0] = sum;
}

static void multiply_hash(void) {
  __m256i sum = _mm256_setzero_si256();
  for (int i = 0; i < 4 * COUNT; i += 32) {
    __m256i data = load(bytes + i), mixed = _mm256_xor_si256(data, load(other + i));
    __m256i product = _mm256_mul_epu32(mixed, _mm256_srli_epi64(mixed, 32));
    sum = _mm256_add_epi64(sum, _mm256_add_epi64(product, _mm256_shuffle_epi32(data, _MM_SHUFFLE(1, 0, 3, 2))));
  }
  _mm256_storeu_si256((__m256i *)out.u64, sum);
}

static void string_length(void) {
  for (uint64_t i = 0;; i += 32) {
    uint32_t ends = _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(text + i), _mm256_setzero_si256()));
    if (ends) {
      out.u32[0] = i + __builtin_ctz(ends);
      return;
    }
  }
}
