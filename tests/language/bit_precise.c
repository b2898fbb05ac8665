// `_BitInt` of several widths, folded and computed, against clang.
// ORACLE: -std=gnu23 -w
#include <limits.h>
#include <stdarg.h>

#include "check.h"

#define WIDTH(x) (int)sizeof(x), (int)alignof(typeof(x))

// Prints every bit, from the top.
#define SHOW(value)                                                          \
    do {                                                                     \
        auto shown = (value);                                                \
        printf("%s: %d %d %d ", #value, WIDTH(shown), shown < 0);            \
        for (int at = (sizeof shown - 1) / 8 * 64; at >= 0; at -= 64)        \
            printf("%llx'", (unsigned long long)(shown >> at));              \
        printf("\n");                                                        \
    } while (0)

// clang cannot lay out a wide static bit-field, nor link a long conversion on AArch32.
#ifdef __MCC__
#define STATIC static
#else
#define STATIC
#endif
#if defined(__MCC__) || __SIZEOF_POINTER__ == 8
#define AT_RUN_TIME(value, folded) value
#else
#define AT_RUN_TIME(value, folded) folded
#endif

#define OPERATIONS(T, a, b, bits, quarter)                                                   \
    {a + b, b - a, a / b, a % b, a & b, a | b, a ^ ~b, -b, a >> (bits - 2), b << 1,   \
     b * b, a < b, a == b, !a, (T)(quarter), (T)(signed char)a, (T)(unsigned)a}

#define TRY(T, bits)                                                                  \
    do {                                                                              \
        constexpr T a = (T)(((T)5 << (bits - 4)) + 3), b = (T)3;                      \
        static const T folded[] = OPERATIONS(T, (T)-a, b, bits, (T)-a * 0.25);        \
        volatile T x = -a, y = b;                                                     \
        T computed[] = OPERATIONS(T, x, y, bits, AT_RUN_TIME(x, (T)-a) * 0.25);       \
        for (unsigned i = 0; i < sizeof folded / sizeof *folded; i++) {               \
            CHECK(folded[i] == computed[i]);                                          \
            SHOW(folded[i]);                                                          \
        }                                                                             \
        static const double real = a;                                                 \
        printf("%a %a\n", real, (float)AT_RUN_TIME(x, (T)-a));                        \
        STATIC struct { char c; T whole, part : bits - 3, small : 3; } s = {1, a, -2, 3}; \
        s.small--, s.part += 5;                                                       \
        SHOW(s.whole); SHOW(+s.part); SHOW(s.small + s.small); SHOW(sizeof s);         \
        SHOW(x + 1); SHOW(y + 1ul); SHOW(y * 2wb); SHOW(x++); SHOW(x >>= 1);          \
        T sum;                                                                        \
        SHOW(__builtin_add_overflow(a, a, &sum)); SHOW(sum);                          \
        switch (y) { case -1: printf("wrong"); case 3: break; default: printf("wrong"); } \
    } while (0)

#define TRY_WIDTH(bits) TRY(_BitInt(bits), bits); TRY(unsigned _BitInt(bits), bits)

static int sum_of_three(int count, ...) {
    va_list list;
    va_start(list);
    int sum = va_arg(list, _BitInt(5));
    sum += va_arg(list, unsigned _BitInt(100)) >> 90;
    return sum + va_arg(list, _BitInt(40));
}

__attribute__((overloadable)) int which(_BitInt(8) x) { return 1; }
__attribute__((overloadable)) int which(signed char x) { return 2; }

int main(void) {
    TRY_WIDTH(7);
    TRY_WIDTH(33);
    TRY_WIDTH(65);
    TRY_WIDTH(128);
#if BITINT_MAXWIDTH > 128
    TRY_WIDTH(129);
    TRY_WIDTH(300);
    SHOW(0x123456789abcdef0'123456789abcdef0'123456789abcdef0uwb * 3);
    SHOW(-1000000000000000000000000000000000000000000000000wb / 7);
    SHOW((_BitInt(300))0x1.8p250);
    SHOW((unsigned _BitInt(200))(unsigned __int128)-1);
#endif
    constexpr auto past_a_tie = 0x10000000000000800000000001uwb;
    CHECK((double)AT_RUN_TIME(OPAQUE(past_a_tie), past_a_tie) == 0x1.0000000000001p100);
    CHECK(_Generic(0wb, _BitInt(2): 1) && _Generic(1uwb, unsigned _BitInt(1): 1));
    CHECK(_Generic(255WB, _BitInt(9): 1) && _Generic(255wbU, unsigned _BitInt(8): 1));
    CHECK(_Generic((_BitInt(32))1 + 1, int: 1) && _Generic((_BitInt(33))1 + 1u, _BitInt(33): 1));
    CHECK(_Generic((unsigned _BitInt(32))1 + 1, unsigned: 1) && _Generic(-1wb << 1, _BitInt(2): 1));
    CHECK(OPAQUE(1uwb) + 1uwb == 0 && (unsigned _BitInt(1))OPAQUE(2) == 0);
    CHECK(sum_of_three(3, (_BitInt(5))-3, (unsigned _BitInt(100))1 << 99, (_BitInt(40))-9) == 500);
    CHECK(which((_BitInt(8))0) == 1 && which((signed char)0) == 2);
    typedef _BitInt(16) lanes __attribute__((vector_size(8)));
    SHOW(((lanes){1, 2, 3, 4} * OPAQUE(((lanes){-5, -5, -5, -5})))[3]);
#if 3wb - 4wb < 0 && 3uwb - 4 > 0
    SHOW(__builtin_classify_type(1wb));
#endif
}
