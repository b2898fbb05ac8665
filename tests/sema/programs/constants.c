// ORACLE: -w
// Everything here is computed by the compiler, and must equal what clang computes.
#include <stddef.h>
#include <stdio.h>

#define TYPE(x)                                                                                   \
  _Generic(x, _Bool: "bool", char: "char", int: "int", unsigned: "unsigned", long: "long",        \
      unsigned long: "unsigned long", long long: "long long",                                     \
      unsigned long long: "unsigned long long", float: "float", double: "double",                 \
      long double: "long double", default: "other")
#define INTEGER(x) { static const long long v = x; printf("%s = %lld: %s\n", #x, v, TYPE(x)); }
#define REAL(x) { static const long double v = x; printf("%s = %La: %s\n", #x, v, TYPE(x)); }

struct nest { char tag; struct { short a[3]; union { int b; long c; }; } inner[2]; };
struct bits { unsigned narrow : 3; unsigned full : 32; long long wide : 40; } bits;
enum small { ONE = 1, TWO };
enum large { NEGATIVE = -1, HUGE = 1LL << 40 };
enum __attribute__((packed)) tiny { BYTE = 255 };
static const int table[] = {10, 20, 30};
static const int seven = 7;
static int cells[10];

int main(void) {
  INTEGER(2147483648) INTEGER(0x80000000) INTEGER(0xffffffffffffffff) INTEGER(1u + -2l)
  INTEGER(0b1010) INTEGER('\377') INTEGER('ab') INTEGER(L'\xff') INTEGER(u'é') INTEGER(U'😀')
  INTEGER(-7 / 2) INTEGER(-7 % 2) INTEGER(-7 >> 1) INTEGER(-1 < 0u) INTEGER(~0u >> 31)
  INTEGER((unsigned char)300) INTEGER((signed char)200) INTEGER((_Bool)0.5) INTEGER((int)-2.9)
  INTEGER(0 && 1 / 0) INTEGER(1 ? 2 : 3u) INTEGER(0 ?: 5) INTEGER(!"text") INTEGER("abc"[1])
  INTEGER(table[2] + seven) INTEGER(&cells[7] - &cells[2]) INTEGER(cells + 1 > cells)
  INTEGER(offsetof(struct nest, inner[1].c)) INTEGER((size_t)&((struct nest *)0)->inner[1].a[2])
  INTEGER(sizeof(enum small)) INTEGER(sizeof(enum large)) INTEGER(sizeof(enum tiny))
  INTEGER(TWO) INTEGER(HUGE) INTEGER((enum small)1 - 2) INTEGER(sizeof(void)) INTEGER(sizeof L"ab")
  INTEGER(_Alignof(long double)) INTEGER(sizeof(_Atomic struct { char c[3]; }))
  INTEGER(__builtin_clz(255)) INTEGER(__builtin_ctzll(1ull << 50)) INTEGER(__builtin_ffs(8))
  INTEGER(__builtin_popcountl(0xf0f)) INTEGER(__builtin_parity(7)) INTEGER(__builtin_clrsb(-5))
  INTEGER(__builtin_bswap32(0x01020304)) INTEGER(__builtin_bitreverse8(1) + 0)
  INTEGER(__builtin_rotateleft32(0x80000001, 33)) INTEGER(__builtin_rotateright64(1, 0) + 0ull)
  INTEGER(__builtin_clzg(0u, 99)) INTEGER(__builtin_strlen("four")) INTEGER(__builtin_abs(-3))
  INTEGER(__builtin_constant_p(seven)) INTEGER(__builtin_expect(3, 0))
  INTEGER(__builtin_isnan(0.0 / 0.0)) INTEGER(__builtin_isinf_sign(-__builtin_inf()))
  INTEGER(__builtin_fpclassify(0, 1, 2, 3, 4, 1e-310)) INTEGER(__builtin_isless(1, 2.0))
  INTEGER(__builtin_types_compatible_p(const int[], int[3])) INTEGER(__builtin_choose_expr(0, 1.0, 2))
  INTEGER(__builtin_types_compatible_p(int (*)(), int (*)(char)))
  REAL(0.1f + 0.2f) REAL(0.1 * 3) REAL(1.0L / 3) REAL(0x1.8p-1074) REAL(-0.0) REAL(1e39f)
  REAL((float)16777217) REAL((double)~0ull) REAL(__builtin_copysign(2, -0.0))
  REAL(__real__((1.0 + 2.0i) * (3.0 - 1.0i))) REAL(__imag__((4.0 + 2.0i) / 2.0i))
  puts(TYPE(bits.narrow - 1));
  puts(TYPE(bits.full - 1));
  puts(TYPE(bits.wide - 1));
  puts(TYPE((unsigned)bits.narrow - 1));
}
