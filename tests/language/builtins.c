// GNU builtins on values that are known only at run time.
// RUN: -w
// RUN(x86_64): -w -D_FORTIFY_SOURCE=2
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "check.h"

static void bits(void) {
    unsigned word = OPAQUE(0x00F0F000u);
    CHECK(__builtin_clz(word) == 8 && __builtin_ctz(word) == 12 && __builtin_clzll(word) == 40);
    CHECK(__builtin_popcount(word) == 8 && __builtin_parity(word + 1) == 1);
    CHECK(__builtin_ffs(word) == 13 && __builtin_ffs(OPAQUE(0)) == 0 && __builtin_clrsb(word) == 7);
    CHECK(__builtin_bswap32(word + 1) == 0x01F0F000 && __builtin_bswap16(word) == 0xF0);
    CHECK(__builtin_bitreverse32(word) == 0x000F0F00);
    CHECK(__builtin_rotateleft32(word, 44) == 0x0F00000F && __builtin_rotateright8(OPAQUE(1), 1) == 128);
    CHECK(__builtin_abs(OPAQUE(-3)) == 3);
}

static void overflow(void) {
    int number;
    unsigned char byte;
    unsigned long long wide;
    CHECK(__builtin_add_overflow(OPAQUE(INT_MAX), 1, &number) && number == INT_MIN);
    CHECK(!__builtin_add_overflow(OPAQUE(UINT_MAX), INT_MIN, &number) && number == INT_MAX);
    CHECK(__builtin_sub_overflow(OPAQUE(0u), 1u, &byte) && byte == 255);
    CHECK(!__builtin_sub_overflow(OPAQUE(0u), 1u, &number) && number == -1);
    CHECK(!__builtin_mul_overflow(OPAQUE(-15), -17, &byte) && byte == 255);
    CHECK(__builtin_mul_overflow(OPAQUE(-1), 1ull, &wide) && wide == -1ull);
    CHECK(__builtin_umulll_overflow(OPAQUE(1ull << 32), 1ull << 32, &wide) && wide == 0);
}

static void floats(void) {
    double minus = OPAQUE(-2.5), infinite = OPAQUE(INFINITY), nan = OPAQUE(NAN);
    CHECK(isnan(nan) && !isnan(infinite) && isinf(-infinite) && isfinite(minus) && isnormal(minus));
    CHECK(fpclassify(OPAQUE(1e-310)) == FP_SUBNORMAL && fpclassify(OPAQUE(0.0L)) == FP_ZERO);
    CHECK(signbit(OPAQUE(-0.0f)) && signbit((long double)minus) && !signbit(infinite));
    CHECK(isunordered(nan, 1.0) && isless(minus, 0.0) && !islessgreater(nan, 1.0));
    CHECK(fabs(minus) == 2.5 && floor(minus) == -3 && round(minus) == -3 && rint(minus) == -2);
    CHECK(copysignf(1, minus) == -1 && fmin(nan, minus) == minus && sqrt(minus * minus) == 2.5);
    CHECK(__builtin_fma(minus, 2, 1) == -4 && __builtin_powi(minus, 2) == 6.25);
}

static void memory(void) {
    _Alignas(16) char text[16];
    CHECK(memset(text, OPAQUE('a'), sizeof text) == text && text[15] == 'a');
    CHECK(memcpy(text, "0123", OPAQUE(5)) == text && memmove(text + 1, text, 5) == text + 1);
    CHECK(strcmp(text, "00123") == 0 && strlen(strcpy(text, "xy")) == 2);
    CHECK(snprintf(text, sizeof text, "%d", 42) == 2);
    CHECK(__builtin_object_size(text + 4, 0) == 12 && __builtin_object_size(OPAQUE(&text), 0) == -1);
    CHECK(__builtin_assume_aligned(text + 4, 16, 4) == text + 4);
    __builtin_prefetch(text, 1, 0);
    __builtin_nontemporal_store('n', text);
    CHECK(__builtin_nontemporal_load(text) == 'n');
}

static int hints(int value) {
    __builtin_assume(value > 0);
    if (value > 100) __builtin_unreachable();
    if (value > 50) __builtin_trap();
    return __builtin_expect(value == 3, 0) ? 1 : 2;
}

int main(void) {
    bits();
    overflow();
    floats();
    memory();
    int unknown = OPAQUE(3);
    CHECK(__builtin_constant_p(3) && !__builtin_constant_p(unknown) && hints(unknown) == 1);
    CHECK(__builtin_return_address(0) && __builtin_frame_address(0));
}
