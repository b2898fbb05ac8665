// Full vectors get a copy of their loop. Each way to write one gives the same sums at every count.
// RUN(x86_64): -msve-portable -msve-vector-bits=256 -g
// RUN(aarch64): -msve-portable

#include <arm_sve.h>
#include <assert.h>
#include <limits.h>

enum { MOST = 70 };
static int32_t data[MOST];

static svint32_t add(svbool_t pg, svint32_t sum, long i) { return svadd_m(pg, sum, svld1(pg, data + i)); }
static long total(svint32_t sum) { return svaddv(svptrue_b32(), sum); }

static long tested_last(long n) {
    svint32_t sum = svdup_s32(0);
    long i = 0;
    svbool_t pg = svwhilelt_b32(i, n);
    do sum = add(pg, sum, i), i += svcntw(), pg = svwhilelt_b32(i, n);
    while (svptest_first(svptrue_b32(), pg));
    return total(sum);
}

static long two_at_a_time(long n) {
    svint32_t sum = svdup_s32(0);
    for (long i = 0, half = svcntw(); i < n; i += 2 * half) {
        svbool_t first = svwhilelt_b32(i, n), second = svwhilelt_b32(i + half, n);
        sum = add(second, add(first, sum, i), i + half);
    }
    return total(sum);
}

static long near_the_limit(long n) {
    svint32_t sum = svdup_s32(0);
    for (int i = 0; i < n; i += svcntw()) sum = add(svwhilelt_b32(INT_MIN + i, INT_MIN + (int)n), sum, i);
    return total(sum);
}

static long with_jumps(long n) {
    long sum = 0;
    for (long i = -svcntw();;) {
        int32_t part[(i += svcntw()) + svcntw()];
        svbool_t pg = svwhilele_b32(i, n - 1);
        switch (svcntp_b32(pg, pg)) {
        case 0: return sum;
        case 1: sum += data[i]; continue;
        }
        svst1(pg, part + i, svld1(pg, data + i));
        sum += i % 3 ? svaddv(pg, svld1(pg, part + i)) : total(add(pg, svdup_s32(0), i));
    }
}

static long in_rows(long n) {
    svint32_t sum = svdup_s32(0);
    for (long row = 0; row < n; row += 19)
        for (long i = row, end = n < row + 19 ? n : row + 19; i < end; i += svcntw())
            sum = add(svwhilelt_b32(i, end), sum, i);
    return total(sum);
}

static long entered_twice(long n) {
    long i = 0, sum = 0;
    svbool_t pg = svwhilelt_b32(i, n);
    if (n % 2) goto middle;
    for (; i < n; i += svcntw()) {
        pg = svwhilelt_b32(i, n);
    middle:
        sum += svaddv(pg, svld1(pg, data + i));
    }
    return sum;
}

static long by_computed_goto(long n) {
    static void *const next[] = {&&done, &&again};
    long i = 0, sum = 0;
again:
    sum += total(add(svwhilelt_b32(i, n), svdup_s32(0), i));
    goto *next[(i += svcntw()) < n];
done:
    return sum;
}

__attribute__((optnone, noinline)) static long unoptimized(long n) {
    svint32_t sum = svdup_s32(0);
    for (long i = 0; i < n; i += svcntw()) sum = add(svwhilelt_b32(i, n), sum, i);
    return total(sum);
}

int main(void) {
    static long (*volatile const ways[])(long) = {
        tested_last, two_at_a_time, near_the_limit, with_jumps, in_rows, entered_twice, by_computed_goto, unoptimized,
    };
    for (int i = 0; i < MOST; i++) data[i] = i * i + 1;
    for (long n = 0, expected = 0; n < MOST; expected += data[n++])
        for (unsigned way = 0; way < sizeof ways / sizeof *ways; way++) assert(ways[way](n) == expected);
}
