// `musttail` takes no stack at any level: each chain is deeper than a stack could hold.
// RUN:
#include "check.h"

enum { DEPTH = 1000000 };

#define TAIL __attribute__((musttail)) return

static int is_odd(int n);
static int (*volatile next)(int) = is_odd;

static int is_even(int n) {
    if (n == 0)
        return 1;
    [[clang::musttail]] return next(n - 1);
}

static int is_odd(int n) {
    if (n == 0)
        return 0;
    TAIL (is_even(n - 1));
}

// These travel in memory, or in several registers, and change places on the way.
#define SWAPPING(name, members)                                                    \
    typedef struct { members; } name;                                              \
    static name swap_##name(name a, name b, int n);                                \
    static name (*volatile again_##name)(name, name, int) = swap_##name;           \
    static name swap_##name(name a, name b, int n) {                               \
        if (n == 0)                                                                \
            return a;                                                              \
        a.x[1]++;                                                                  \
        TAIL again_##name(b, a, n - 1);                                            \
    }

SWAPPING(large, long long x[12])
SWAPPING(medium, int x[5])
SWAPPING(small, int x[3])
SWAPPING(floats, float x[4])

static int total;

static void spill(int n, int a, int b, int c, int d, int e, int f, int g, int h, signed char i) {
    if (n == 0) {
        total = a * 100 + h * 10 + i;
        return;
    }
    TAIL spill(n - 1, h, b, c, d, e, f, g, a, -i);
}

#define CHECK_SWAPPING(name)                                                          \
    do {                                                                              \
        name result = swap_##name((name){{1, 2, 3}}, (name){{4, 5, 6}}, DEPTH + 1);   \
        CHECK(result.x[0] == 4 && result.x[1] == 5 + DEPTH / 2 && result.x[2] == 6);  \
    } while (0)

int main(void) {
    CHECK(is_even(OPAQUE(DEPTH)) && is_odd(OPAQUE(DEPTH + 1)));
    CHECK_SWAPPING(large);
    CHECK_SWAPPING(medium);
    CHECK_SWAPPING(small);
    CHECK_SWAPPING(floats);
    spill(OPAQUE(DEPTH + 1), 1, 0, 0, 0, 0, 0, 0, 2, 3);
    CHECK(total == 207);
}
