// RUN(x86_64): -mavx2
// RUN(aarch64): -mx86-portable
// What a comparison of hashes cannot check: estimates, and accesses at the end of a page.

#include <assert.h>
#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

static int is_close(float estimate, double exact) { return fabs(estimate - exact) <= 0x1.8p-12 * fabs(exact); }
static float reciprocal(float x) { return _mm256_rcp_ps(_mm256_set1_ps(x))[5]; }
static float inverse_root(float x) { return _mm_rsqrt_ss(_mm_set_ss(x))[0]; }

static void estimates(void) {
  for (float x = 0x1p-126f; x < 0x1p125f; x *= 1.013f)
    assert(is_close(reciprocal(-x), -1.0 / x) && is_close(inverse_root(x), 1 / sqrt(x)));
  assert(reciprocal(0) == INFINITY && reciprocal(-0x1.8p-127f) == -INFINITY && reciprocal(0x1p127f) == 0);
  assert(inverse_root(0x1p-130f) == INFINITY && inverse_root(INFINITY) == 0 && isnan(inverse_root(-1)));
}

static void page_ends(void) {
  enum { PAGE = 65536 };
  char *pages = mmap(0, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *start = pages + PAGE, *end = start + PAGE;
  assert(!mprotect(start, PAGE, PROT_READ | PROT_WRITE));

  __m256i three = _mm256_setr_epi32(-1, -1, -1, 0, 0, 0, 0, 0);
  _mm256_maskstore_epi32((int *)end - 3, three, _mm256_set1_epi32(7));
  __v8si loaded = (__v8si)_mm256_maskload_epi32((int *)end - 3, three);
  assert(loaded[2] == 7 && loaded[3] == 0);
  __m256i places = _mm256_setr_epi32(-1, -2, -3, 0, 1, 2, 3, 4);
  loaded = (__v8si)_mm256_mask_i32gather_epi32(places, (int *)end, places, three, 4);
  assert(loaded[0] == 7 && loaded[7] == 4);

  assert(_mm_cvtsi128_si64(_mm_loadl_epi64((__m128i *)(end - 8))) == 0x700000007);
  assert(_mm_cvtsi128_si32(_mm_loadu_si16(end - 2)) == 0 && _mm_load_ss((float *)end - 1)[1] == 0);
  _mm_maskmove_si64(_mm_set1_pi8(1), _mm_set1_pi8(-1), end - 8);
  _mm_maskmove_si64(_mm_set1_pi8(2), _mm_set1_pi8(-1), start);
  assert(end[-9] == 0 && end[-8] == 1 && end[-1] == 1 && start[7] == 2 && start[8] == 0);
}

// A call on constants is a constant.
static const __m128i table = _mm_set_epi16(7, 6, 5, 4, 3, 2, 1, 0);

int main(void) {
  estimates();
  page_ends();
  assert(((__v8hi)table)[6] == 6);
  assert(_mm256_castsi128_si256(table)[1] == table[1]);
  assert(__bsfd(0x500) == 8 && __bsrq(1LL << 40) == 40 && _bit_scan_reverse(0x500) == 10);
}
