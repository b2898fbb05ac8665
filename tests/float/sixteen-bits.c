// RUN:
// RUN: -ffp-model=strict
// RUN(x86_64): -march=native
// RUN(aarch64): -march=armv8.6-a+fp16
// RUN(armhf): -march=armv8.6-a+fp16 -mfpu=neon-fp-armv8
// RUN(armhf): -march=armv8.6-a+fp16
// RUN(armhf): -march=armv8.2-a+bf16 -mfpu=neon-fp-armv8 -mthumb
// RUN(armhf): -mfpu=vfpv3-d16
// Each operator and conversion on the 16-bit formats compiles, links, and gives what folding does.
#include <stdio.h>
#include <string.h>

static int failures;
#define CHECK(holds) if (!(holds)) failures++, printf("%s: %s\n", __func__, #holds);
#define UNKNOWN(x) ({ volatile __auto_type unknown = (x); unknown; })

#define OPERATOR(T, op) CHECK((T)(UNKNOWN((T)2.7) op UNKNOWN((T)-0.3)) == (T)((T)2.7 op (T)-0.3))
#define CONVERSION(T, U, x) \
  CHECK((T)UNKNOWN((U)(x)) == (T)(U)(x)) CHECK((U)UNKNOWN((T)100.5) == (U)(T)100.5)
#ifdef __SIZEOF_INT128__
#define WIDE(T) CONVERSION(T, __int128, ((__int128)257 << 90) + 1) CONVERSION(T, unsigned __int128, 77)
#else
#define WIDE(T)
#endif

#define LANES(result, lane) { __auto_type got = (result); for (int i = 0; i < n; i++) CHECK(got[i] == (lane)) }
#define VECTOR(T, name, N) \
  __attribute__((noinline)) static void name##N(int n) { \
    typedef T V __attribute__((vector_size(2 * N))); \
    typedef float F __attribute__((vector_size(4 * N))); \
    typedef double D __attribute__((vector_size(8 * N))); \
    typedef int I __attribute__((vector_size(4 * N))); \
    V a, b; \
    for (int i = 0; i < n; i++) a[i] = 1.3 * i, b[i] = 2.1 - i; \
    LANES(a + b, (T)(a[i] + b[i])) LANES(a * b, (T)(a[i] * b[i])) LANES(a / b, (T)(a[i] / b[i])) \
    LANES(-a, -a[i]) LANES(a < b, -(a[i] < b[i])) LANES(n > 2 ? a : b, n > 2 ? a[i] : b[i]) \
    LANES(__builtin_convertvector(a, D), a[i]) LANES(__builtin_convertvector(b, I), (int)b[i]) \
    LANES(__builtin_convertvector(__builtin_convertvector(a, F), V), a[i]) \
    LANES(__builtin_convertvector(__builtin_convertvector(a, D), V), a[i]) \
    LANES(__builtin_convertvector(__builtin_convertvector(b, I), V), (int)b[i]) \
    LANES(__builtin_elementwise_abs(b), b[i] < 0 ? -b[i] : b[i]) \
    LANES(__builtin_elementwise_max(a, b), a[i] < b[i] ? b[i] : a[i]) \
    LANES(__builtin_elementwise_floor(a), (int)a[i]) \
    LANES(__builtin_elementwise_fma(a, a, b), (T)((double)a[i] * a[i] + b[i])) \
  }

#define FORMAT(T, name) \
  VECTOR(T, name, 2) VECTOR(T, name, 4) VECTOR(T, name, 8) \
  __attribute__((noinline)) static T name##_last(T x, const T *p, int n) { \
    for (int i = 0; i < n; i++) if (UNKNOWN(i)) x = p[i]; \
    return x; \
  } \
  static void name(void) { \
    OPERATOR(T, +) OPERATOR(T, -) OPERATOR(T, *) OPERATOR(T, /) OPERATOR(T, <) OPERATOR(T, !=) OPERATOR(T, &&) \
    CONVERSION(T, float, 0.1) CONVERSION(T, float, 0x1p-130) CONVERSION(T, double, 1 + 0x1p-8 + 0x1p-40) \
    CONVERSION(T, double, 1 + 0x1p-11 + 0x1p-40) CONVERSION(T, long double, 0.1L) CONVERSION(T, _Bool, 1) \
    CONVERSION(T, _Float16, 0.1) CONVERSION(T, __bf16, 0.1) CONVERSION(T, signed char, -77) \
    CONVERSION(T, int, (257 << 22) + 1) CONVERSION(T, unsigned, 2049) CONVERSION(T, long long, -(257ll << 50) - 1) \
    CONVERSION(T, unsigned long long, (257ull << 55) + 1) WIDE(T) \
    T a = UNKNOWN((T)1), b = UNKNOWN((T)2); \
    CHECK((a < b ? a : b) == 1 && (a > b ? a : b) == 2 && -a == -1 && a * b + a == 3 && !__builtin_isnan(a)) \
    CHECK(__builtin_copysignf(3, UNKNOWN((T)-1)) == -3) \
    CHECK(++a == 2 && (a *= b) == 4) \
    /* A move keeps the bits, also of a signalling NaN and of a subnormal number. */ \
    for (int i = 0; i < 3; i++) { \
      unsigned short bits[2] = {0, (unsigned short[]){0x7f81, 0x7c01, 1}[i]}; \
      T pair[2]; \
      memcpy(pair, bits, 4); \
      T moved = name##_last(0, pair, UNKNOWN(2)); \
      CHECK(!memcmp(&moved, bits + 1, 2)) \
    } \
    name##2(UNKNOWN(2)), name##4(UNKNOWN(4)), name##8(UNKNOWN(8)); \
  }

FORMAT(__bf16, bfloat)
FORMAT(_Float16, half)
FORMAT(__fp16, stored_half)

int main(void) {
  bfloat(), half(), stored_half();
  return failures != 0;
}
