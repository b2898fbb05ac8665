// ORACLE(x86_64): -msse4.1
// RUN(x86_64): -msse4.1
// RUN(aarch64): -mx86-portable
// The control register, and the macros of the headers.

#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>

static volatile float one = 1, three = 3, tiny = 1e-30f, zero = 0;

static void show(const char *title, __m128 a) {
  printf("%s %a %a %a %a\n", title, a[0], a[1], a[2], a[3]);
}

__attribute__((noinline)) static void round_now(void) {
  // Constants must wait for the mode too.
  __m128i whole = _mm_cvtps_epi32(_mm_setr_ps(1.5f, 2.5f, -1.5f, -0.25f));
  __v4si lanes = (__v4si)whole;
  printf("%x: %d %d %d %d, %d", _MM_GET_ROUNDING_MODE(), lanes[0], lanes[1], lanes[2], lanes[3],
         _mm_cvtsd_si32(_mm_set_sd(-2.5)));
  show(",", _mm_div_ps(_mm_setr_ps(one, -one, 0, 0), _mm_set1_ps(three)));
}

__attribute__((noinline)) static float product(float a, float b) {
  return _mm_cvtss_f32(_mm_mul_ss(_mm_set_ss(a), _mm_set_ss(b)));
}

static void control(void) {
  unsigned saved = _mm_getcsr();
  printf("masks %x\n", _MM_GET_EXCEPTION_MASK());
  unsigned modes[] = {_MM_ROUND_DOWN, _MM_ROUND_UP, _MM_ROUND_TOWARD_ZERO, _MM_ROUND_NEAREST};
  for (int i = 0; i < 4; i++) {
    _MM_SET_ROUNDING_MODE(modes[i]);
    round_now();
  }

  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  printf("results only %x\n", _mm_getcsr() & 0x8040);
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
  printf("flush %x %x %a\n", _MM_GET_FLUSH_ZERO_MODE(), _MM_GET_DENORMALS_ZERO_MODE(), product(tiny, 1e-10f));
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF);
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_OFF);
  printf("keep %x %x %a\n", _MM_GET_FLUSH_ZERO_MODE(), _MM_GET_DENORMALS_ZERO_MODE(), product(tiny, 1e-10f));

  _MM_SET_EXCEPTION_STATE(0);
  one = one / zero;
  printf("flags %x", _MM_GET_EXCEPTION_STATE());
  _MM_SET_EXCEPTION_STATE(_MM_EXCEPT_OVERFLOW | _MM_EXCEPT_DENORM);
  printf(" %x\n", _MM_GET_EXCEPTION_STATE());
  _mm_setcsr(saved);
  printf("restored %d\n", _mm_getcsr() == saved);
}

static void macros(void) {
  __m128 a = {0, 1, 2, 3}, b = a + 4, c = a + 8, d = a + 12;
  _MM_TRANSPOSE4_PS(a, b, c, d);
  show("a", a), show("b", b), show("c", c), show("d", d);
  show("reversed", _mm_shuffle_ps(a, a, _MM_SHUFFLE(0, 1, 2, 3)));
  show("picked", _MM_PICK_OUT_PS(b, 2));
  float lane;
  _MM_EXTRACT_FLOAT(lane, c, 3);
  printf("%g %d\n", lane, _MM_SHUFFLE2(1, 0));

  for (size_t alignment = 1; alignment <= 4096; alignment *= 8) {
    char *memory = _mm_malloc(100, alignment);
    _mm_prefetch(memory, _MM_HINT_T0);
    printf("%d", memory && (uintptr_t)memory % alignment == 0);
    _mm_free(memory);
  }
  printf(" %zu %zu %zu %zu\n", _Alignof(__m64), _Alignof(__m128i), _Alignof(__m256d), _Alignof(__m256i_u));
}

int main(void) {
  control();
  macros();
  unsigned long long before = __rdtsc();
  _mm_pause(), _mm_lfence(), _mm_sfence(), _mm_mfence();
  return __rdtsc() < before;
}
