// Cleanups and variable-length arrays, on every way out of a scope.
// RUN: -w
#include "check.h"

static int trace;
static void note(int *digit) { trace = trace * 10 + *digit; }
#define GUARD(name, digit) __attribute__((cleanup(note))) int name = digit
#define TRACE(...) (trace = 0, (void)(__VA_ARGS__), trace)

static int leave(int how) {
    GUARD(outer, 1);
    for (int turn = 0; turn < 2; turn++) {
        GUARD(first, 2);
        GUARD(second, 3);
        if (how == 0) break;
        if (how == 1) continue;
        if (how == 2) goto out;
        if (how == 3) return trace;
    }
    outer = 4;
out:
    return 9;
}

static void repeat(void) {
    int turns = 0;
again:;
    GUARD(each, ++turns);
    if (turns < 3) goto again;
}

static int corner(int rows, int columns, int grid[rows][columns]) {
    return grid[rows - 1][columns - 1] + sizeof *grid / sizeof **grid * 100;
}

static void arrays(int n) {
    int grid[n][n + 1], (*row)[n + 1] = grid;
    typedef char line[n++];
    CHECK(sizeof grid == 48 && sizeof(line) == 3 && n == 4);
    for (int i = 0; i < 12; i++) grid[i / 4][i % 4] = i;
    CHECK(corner(3, 4, grid) == 411);
    CHECK((*++row)[1] == 5 && row[1][0] == 8 && row - grid == 1);
    _Alignas(64) char aligned[n];
    CHECK((long)OPAQUE(&aligned[0]) % 64 == 0);
}

// A leak of each turn's array would overflow the stack.
static int reuses_the_stack(int size) {
    int sum = 0;
    for (int turn = 0; turn < 2000; turn++) {
        volatile char block[size];
        block[size - 1] = 1;
        if (turn % 2) continue;
        sum += block[size - 1];
    }
    return sum;
}

static int keeps_alloca(int size) {
    char *blocks[3];
    for (int i = 0; i < 3; i++) *(blocks[i] = __builtin_alloca(size)) = i + 1;
    return *blocks[0] * 100 + *blocks[1] * 10 + *blocks[2];
}

static int skips_a_declaration(int skip) {
    if (skip) goto inside;
    {
        int cell[1] = {1};
    inside:
        *OPAQUE(&cell[0]) = 5;
        return cell[0];
    }
}

int main(void) {
    CHECK(TRACE(leave(0)) == 324 && TRACE(leave(1)) == 32324 && TRACE(leave(2)) == 321);
    CHECK((trace = 0, leave(3)) == 0 && trace == 321);
    CHECK(TRACE(repeat()) == 123);
    CHECK((trace = 0, ({ GUARD(inner, 7); inner + trace; })) == 7 && trace == 7);
    arrays(OPAQUE(3));
    CHECK(reuses_the_stack(OPAQUE(100000)) == 1000);
    CHECK(keeps_alloca(OPAQUE(10)) == 123);
    CHECK(skips_a_declaration(OPAQUE(0)) == 5 && skips_a_declaration(OPAQUE(1)) == 5);
}
