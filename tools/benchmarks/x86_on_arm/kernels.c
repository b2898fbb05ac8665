// Kernels as people write them for SSE and AVX2. Each runs once, and prints a checksum of its output.

#ifdef WITH_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx2.h>
#include <simde/x86/fma.h>
#else
#include <immintrin.h>
#endif
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { BYTES = 2048, FLOATS = BYTES / 4 };
uint8_t left[BYTES], right[BYTES];
float xs[FLOATS], ys[FLOATS];
union { uint8_t bytes[2 * BYTES]; uint32_t words[FLOATS]; float floats[FLOATS]; } out;

#define KERNEL(name) __attribute__((noinline)) void kernel_##name(int size)
#define LOAD128(p) _mm_loadu_si128((const __m128i *)(p))
#define LOAD256(p) _mm256_loadu_si256((const __m256i *)(p))

// SSE2: where the quotes and backslashes of a text are
KERNEL(scan) {
  for (int i = 0; i < size; i += 16) {
    __m128i text = LOAD128(left + i);
    __m128i found = _mm_or_si128(_mm_cmpeq_epi8(text, _mm_set1_epi8('"')), _mm_cmpeq_epi8(text, _mm_set1_epi8('\\')));
    out.words[i / 16] = _mm_movemask_epi8(found);
  }
}

// SSE2: one image over another, by a weight in 256ths
KERNEL(blend) {
  __m128i zero = _mm_setzero_si128(), weight = _mm_set1_epi16(right[0]), rest = _mm_set1_epi16(256 - right[0]);
  for (int i = 0; i < size; i += 16) {
    __m128i a = LOAD128(left + i), b = LOAD128(right + i);
    __m128i low = _mm_add_epi16(_mm_mullo_epi16(_mm_unpacklo_epi8(a, zero), weight),
                                _mm_mullo_epi16(_mm_unpacklo_epi8(b, zero), rest));
    __m128i high = _mm_add_epi16(_mm_mullo_epi16(_mm_unpackhi_epi8(a, zero), weight),
                                 _mm_mullo_epi16(_mm_unpackhi_epi8(b, zero), rest));
    _mm_storeu_si128((__m128i *)(out.bytes + i), _mm_packus_epi16(_mm_srli_epi16(low, 8), _mm_srli_epi16(high, 8)));
  }
}

// SSE2: floats to 16-bit samples, clamped
KERNEL(samples) {
  __m128 scale = _mm_set1_ps(32767), low = _mm_set1_ps(-1), high = _mm_set1_ps(1);
  for (int i = 0; i < size / 4; i += 8) {
    __m128 a = _mm_mul_ps(_mm_min_ps(_mm_max_ps(_mm_loadu_ps(xs + i), low), high), scale);
    __m128 b = _mm_mul_ps(_mm_min_ps(_mm_max_ps(_mm_loadu_ps(xs + i + 4), low), high), scale);
    _mm_storeu_si128((__m128i *)(out.bytes + 2 * i), _mm_packs_epi32(_mm_cvtps_epi32(a), _mm_cvtps_epi32(b)));
  }
}

// SSSE3: bytes as hexadecimal text
KERNEL(hex) {
  __m128i digits = LOAD128("0123456789abcdef"), nibble = _mm_set1_epi8(15);
  for (int i = 0; i < size; i += 16) {
    __m128i bytes = LOAD128(left + i);
    __m128i high = _mm_shuffle_epi8(digits, _mm_and_si128(_mm_srli_epi16(bytes, 4), nibble));
    __m128i low = _mm_shuffle_epi8(digits, _mm_and_si128(bytes, nibble));
    _mm_storeu_si128((__m128i *)(out.bytes + 2 * i), _mm_unpacklo_epi8(high, low));
    _mm_storeu_si128((__m128i *)(out.bytes + 2 * i + 16), _mm_unpackhi_epi8(high, low));
  }
}

// AVX2: the sums of Adler-32
KERNEL(adler) {
  __m256i zero = _mm256_setzero_si256(), sum = zero, weighted = zero, earlier = zero;
  __m256i weights = _mm256_set_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                                    23, 24, 25, 26, 27, 28, 29, 30, 31, 32);
  for (int i = 0; i < size; i += 32) {
    __m256i bytes = LOAD256(left + i);
    earlier = _mm256_add_epi32(earlier, sum);
    sum = _mm256_add_epi32(sum, _mm256_sad_epu8(bytes, zero));
    __m256i pairs = _mm256_maddubs_epi16(bytes, weights);
    weighted = _mm256_add_epi32(weighted, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
  _mm256_storeu_si256((__m256i *)out.bytes, sum);
  _mm256_storeu_si256((__m256i *)out.bytes + 1, _mm256_add_epi32(weighted, _mm256_slli_epi32(earlier, 5)));
}

// AVX2: the length of the prefix that two texts share
KERNEL(prefix) {
  int i = 0;
  unsigned different = 0;
  for (; i < size && !different; i += 32) {
    __m256i text = LOAD256(left + i), folded = _mm256_max_epu8(text, _mm256_srli_epi16(LOAD256(right + i), 15));
    different = ~_mm256_movemask_epi8(_mm256_cmpeq_epi8(text, folded));
  }
  out.words[0] = different ? i - 32 + __builtin_ctz(different) : size;
}

// AVX2 and FMA: the dot product of quantized blocks
KERNEL(quantized_dot) {
  __m256 total = _mm256_setzero_ps();
  for (int i = 0; i < size; i += 32) {
    __m256i a = LOAD256(left + i), b = LOAD256(right + i);
    __m256i pairs = _mm256_maddubs_epi16(_mm256_sign_epi8(a, a), _mm256_sign_epi8(b, a));
    __m256 sums = _mm256_cvtepi32_ps(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    total = _mm256_fmadd_ps(_mm256_set1_ps(xs[i / 32]), sums, total);
  }
  _mm256_storeu_ps(out.floats, total);
}

// AVX: products of complex numbers
KERNEL(complex) {
  for (int i = 0; i < size / 4; i += 8) {
    __m256 a = _mm256_loadu_ps(xs + i), b = _mm256_loadu_ps(ys + i);
    __m256 crossed = _mm256_mul_ps(_mm256_permute_ps(a, 0xB1), _mm256_movehdup_ps(b));
    _mm256_storeu_ps(out.floats + i, _mm256_addsub_ps(_mm256_mul_ps(a, _mm256_moveldup_ps(b)), crossed));
  }
}

// AVX and FMA: a filter with four taps
KERNEL(filter) {
  for (int i = 0; i + 12 <= size / 4; i += 8) {
    __m256 sum = _mm256_setzero_ps();
    for (int tap = 0; tap < 4; tap++)
      sum = _mm256_fmadd_ps(_mm256_loadu_ps(xs + i + tap), _mm256_broadcast_ss(ys + tap), sum);
    _mm256_storeu_ps(out.floats + i, sum);
  }
}

static void report(const char *name) {
  uint32_t checksum = 0;
  for (size_t i = 0; i < sizeof out; i++) checksum = checksum * 31 + out.bytes[i];
  printf("%s %08x\n", name, checksum);
  memset(&out, 0, sizeof out);
}

int main(void) {
  uint32_t state = 1;
  for (int i = 0; i < BYTES; i++) {
    state = state * 1664525 + 1013904223;
    left[i] = state >> 24 | 1, right[i] = state >> 16;
    (i % 2 ? xs : ys)[i / 4] = (int32_t)state * 0x1p-30f;
  }
  volatile int size = BYTES;
#define RUN(name) kernel_##name(size), report(#name)
  RUN(scan), RUN(blend), RUN(samples), RUN(hex), RUN(adler);
  RUN(prefix), RUN(quantized_dot), RUN(complex), RUN(filter);
}
