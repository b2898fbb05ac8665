// GNU and extended vectors.
// RUN: -w
#include "check.h"

typedef int ints __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(8)));
typedef float floats __attribute__((vector_size(16)));
typedef double doubles __attribute__((vector_size(32)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef float float3 __attribute__((ext_vector_type(3)));
typedef float float4 __attribute__((ext_vector_type(4)));

#define IS(vector, ...) ({                                          \
    __auto_type actual = (vector);                                  \
    __typeof__(actual[0]) lanes[] = {__VA_ARGS__};                  \
    !memcmp(&actual, lanes, sizeof lanes);                          \
})

static const ints constant = {1, 2};

static void generic(void) {
    ints a = {OPAQUE(1), -2, 3, -4}, b = {10, 20, OPAQUE(30), 40};
    CHECK(IS(a + b * 2, 21, 38, 63, 76) && IS(b / a, 10, -10, 10, -10) && IS(b % 7, 3, 6, 2, 5));
    CHECK(IS(a >> 1, 0, -1, 1, -2) && IS(1 << (a & 3), 2, 4, 8, 1) && IS(-a ^ ~a, 1, 3, 1, 7));
    CHECK(IS(a < 0, 0, -1, 0, -1) && IS(a == constant, -1, 0, 0, 0));
    CHECK(IS(__builtin_convertvector(a, doubles) / 2, 0.5, -1, 1.5, -2));
    CHECK(IS(__builtin_convertvector(a, floats) >= 1.0f, -1, 0, -1, 0));
    CHECK(IS(__builtin_shufflevector(a, b, 7, 0), 40, 1));
    CHECK(((ints)(floats){1})[0] == 0x3F800000);
    bytes low = (bytes)OPAQUE(0x0807060504030201ull);
    CHECK(IS(low * 100 >> 1, 50, 100, 22, 72, 122, 44, 94, 16));
    CHECK((unsigned long long)(low - low) == 0);
    a[OPAQUE(2)] = 9, a[0]++, a += 1;
    CHECK(IS(a, 3, -1, 10, -3) && (a + b)[OPAQUE(3)] == 37);
}

static void extended(void) {
    float4 v = {OPAQUE(1), 2, 3, 4};
    CHECK(IS(v.wzyx, 4, 3, 2, 1) && IS(v.hi, 3, 4) && IS((v + 1).xx, 2, 2) && v.zw.y == 4);
    v.zx = (float2){7, 8}, v.y = 0, v.wy += 1;
    CHECK(IS(v, 8, 1, 7, 5));
    v.wzy.xz = v.xz;
    CHECK(IS(v, 8, 7, 7, 8));
    float3 three = v.xyz, splat = OPAQUE(2.0f);
    CHECK(IS(three * splat, 16, 14, 14) && sizeof three == 16);
    CHECK(IS(v > 7 ? v : -v, 8, -7, -7, 8));
}

static void builtins(void) {
    ints a = {OPAQUE(1), -2, 3, -4};
    floats f = {OPAQUE(1.5f), -4, 9, 0.25f};
    CHECK(IS(__builtin_elementwise_abs(a), 1, 2, 3, 4));
    CHECK(IS(__builtin_elementwise_max(a, constant), 1, 2, 3, 0));
    CHECK(IS(__builtin_elementwise_add_sat((bytes){OPAQUE(200), 1}, (bytes){100, 1}), 255, 2));
    CHECK(IS(__builtin_elementwise_floor(f), 1, -4, 9, 0));
    CHECK(__builtin_reduce_add(a) == -2 && __builtin_reduce_mul(a) == 24);
    CHECK(__builtin_reduce_min(a) == -4 && __builtin_reduce_max(f) == 9);
}

int main(void) {
    generic();
    extended();
    builtins();
}
