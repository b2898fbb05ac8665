// Matrices as objects and as values, under both layouts.
// RUN: -w
// RUN(x86_64): -w -fmatrix-memory-layout=row-major
#include <stdarg.h>

#include "check.h"

#define MATRIX(name, type, rows, columns) typedef type name __attribute__((matrix_type(rows, columns)))
MATRIX(f2x3, float, 2, 3);
MATRIX(f3x2, float, 3, 2);
MATRIX(f2x2, float, 2, 2);
MATRIX(i2x2, int, 2, 2);
MATRIX(u2x2, unsigned char, 2, 2);
MATRIX(l2x2, long double, 2, 2);
MATRIX(large, short, 40, 40);

#define IS(matrix, a, b, c, d) ({                               \
    __auto_type m = (matrix);                                   \
    m[0][0] == a && m[0][1] == b && m[1][0] == c && m[1][1] == d; \
})

static const f2x3 wide = {{1, 2, 3}, {4, 5, 6}};
static l2x2 precise = {1, 2, 3, 4};

__attribute__((noinline)) static large doubled(large matrix) { return matrix += matrix; }

static f2x2 second_of(int count, ...) {
    va_list list;
    va_start(list, count);
    va_arg(list, large);
    f2x2 matrix = va_arg(list, f2x2);
    va_end(list);
    return matrix;
}

static void operators(void) {
    f3x2 tall = {{OPAQUE(1), 0}, {0, 1}, {2, 2}};
    f2x2 square = wide * tall;
    CHECK(IS(square, 7, 8, 16, 17));
    CHECK(IS(-square + 2 * square / 4 - 1, -4.5, -5, -9, -9.5));
    CHECK(IS(__builtin_matrix_transpose(square), 7, 16, 8, 17));
    CHECK((tall * wide)[OPAQUE(2)][1] == 14);
    square[OPAQUE(0)][1] -= 8;
    CHECK(IS(square *= square, 49, 0, 384, 289));
    CHECK(IS((u2x2)(i2x2)square / (unsigned char)2, 24, 0, 64, 16));
    CHECK(IS((i2x2)-square / 2, -24, 0, -192, -144));
    CHECK(IS(OPAQUE(0) ? square : (f2x2)3.0f, 3, 3, 3, 3));
    CHECK(IS(precise = precise * precise + precise, 8, 12, 18, 26));
    volatile f2x2 watched = square;
    watched[1][1] = 1;
    CHECK(IS(watched + 0, 49, 0, 384, 1));
}

static void strided(void) {
    float cells[] = {1, 2, 3, 4, 5, 6}, out[6] = {0};
    f2x2 columns = __builtin_matrix_column_major_load(cells, 2, 2, OPAQUE(3));
    CHECK(IS(columns, 1, 4, 2, 5));
    CHECK(IS(__builtin_matrix_row_major_load(cells + 1, 2, 2, 3), 2, 3, 5, 6));
    __builtin_matrix_row_major_store(columns, out, 4);
    CHECK(!memcmp(out, (float[]){1, 4, 0, 0, 2, 5}, sizeof out));
    __builtin_matrix_column_major_store(wide, out, 2);
    CHECK(!memcmp(out, (float[]){1, 4, 2, 5, 3, 6}, sizeof out));
}

static void calls(void) {
    large big = {0};
    big[39][1] = OPAQUE(21);
    CHECK(doubled(big)[39][1] == 42 && big[39][1] == 21);
    CHECK(IS(second_of(2, big, (f2x2){1, 2, 3, 4}), 1, 2, 3, 4));
}

int main(void) {
    operators();
    strided();
    calls();
}
