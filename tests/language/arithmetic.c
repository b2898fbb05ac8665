// Integer and floating operators and conversions.
// RUN: -w
#include "check.h"

static void integers(void) {
    int seven = OPAQUE(7), minus = OPAQUE(-7);
    unsigned big = OPAQUE(0x80000000u);
    CHECK(minus / 2 == -3 && minus % 2 == -1);
    CHECK(big / 2 == 0x40000000 && big % 7 == 2);
    CHECK(minus >> 1 == -4 && big >> 31 == 1);
    CHECK(1LL << (seven + 33) == 0x10000000000);
    CHECK(seven << OPAQUE(2LL) == 28);
    CHECK((seven & 5) == 5 && (seven | 8) == 15 && (seven ^ 2) == 5 && ~seven == -8);
    CHECK(minus < seven && !(minus < (unsigned)seven));
    CHECK(-seven == minus && !seven == 0 && !!seven == 1);
    CHECK((seven > 3) + (seven > 4) == 2);
}

static void conversions(void) {
    CHECK((signed char)OPAQUE(200) == -56);
    CHECK((unsigned short)OPAQUE(-1) == 65535);
    CHECK((long long)OPAQUE(-1) == -1 && (long long)OPAQUE(-1u) == 0xFFFFFFFF);
    CHECK((_Bool)OPAQUE(256) == 1 && (_Bool)OPAQUE(0.25) == 1 && (_Bool)OPAQUE(-0.0) == 0);
    CHECK((int)OPAQUE(-2.9) == -2 && (unsigned)OPAQUE(3e9) == 3000000000u);
    CHECK((double)OPAQUE(-1ull) == 0x1p64 && (float)OPAQUE(-3) == -3.0f);
    CHECK((double)OPAQUE((_Bool)1) == 1.0);
    CHECK((float)OPAQUE(0.1) == 0.1f && (double)OPAQUE(0.1f) != 0.1);
    CHECK((long double)OPAQUE(1.5) * 3 == 4.5L && (int)OPAQUE(7.9L) == 7);
    CHECK((long)(char *)OPAQUE(-1) == -1);
}

static void updates(void) {
    unsigned char byte = OPAQUE(250);
    _Bool flag = 0;
    int number = 7;
    float real = 1.5f;
    CHECK((byte += 10) == 4);
    CHECK(byte-- == 4 && --byte == 2);
    CHECK((byte <<= 7) == 0);
    CHECK(++flag == 1 && ++flag == 1 && --flag == 0 && --flag == 1);
    CHECK((number *= 1.5) == 10 && (number /= -3u) == 0);
    CHECK(real++ == 1.5f && (real -= 2) == 0.5f);
    int cells[2] = {0, 0}, next = 0;
    cells[next++] += 5;
    CHECK(next == 1 && cells[0] == 5 && cells[1] == 0);
}

static void floats(void) {
    double nan = OPAQUE(__builtin_nan("")), zero = OPAQUE(0.0);
    CHECK(nan != nan && !(nan == nan) && !(nan < 1) && !(nan >= 1) && nan);
    CHECK(1 / -zero < 0 && 1 / (0 - zero) > 0);
    CHECK(OPAQUE(2.0) * 3 + 1 == 7 && 1 - OPAQUE(2.0) * 3 == -5 && -(OPAQUE(2.0) * 3) - 1 == -7);
    double product;
    CHECK((product = OPAQUE(2.0) * 3) + 1 == 7 && product == 6);
}

static void half_precision(void) {
    _Float16 third = OPAQUE(1.0f) / 3;
    CHECK(third == 0.333251953125);
    CHECK(third * (_Float16)3 + (_Float16)1 > 1.99);
    CHECK((int)OPAQUE((_Float16)2048.0f) == 2048 && (_Float16)OPAQUE(2049) == 2048);
}

static void wide_integers(void) {
#ifdef __SIZEOF_INT128__
    unsigned __int128 square = (unsigned __int128)OPAQUE(-1ull) * -1ull;
    CHECK(square >> 64 == -2ull && (unsigned long long)square == 1);
    CHECK(square / -1ull == -1ull && (__int128)square < 0);
    CHECK((double)((__int128)OPAQUE(1) << 100) == 0x1p100);
#endif
}

static void pointers(void) {
    long long cells[4] = {1, 2, 3, 4}, *cell = OPAQUE(&cells[1]);
    CHECK(cell[-1] == 1 && *(2 + cell) == 4);
    CHECK(cell - cells == 1 && cells - cell == -1 && cell > cells);
    CHECK(*cell++ == 2 && *--cell == 2 && *(cell += 2u) == 4 && *(cell -= 3u) == 1);
    CHECK((void *)cell + 8 == &cells[1]);
    CHECK((long)((char *)0 + OPAQUE(12)) == 12);
}

int main(void) {
    integers();
    conversions();
    updates();
    floats();
    half_precision();
    wide_integers();
    pointers();
}
