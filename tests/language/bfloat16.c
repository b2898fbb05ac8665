// `__bf16` rounds to nearest even, once, with no routine that an older libgcc lacks.
// RUN:
#include "check.h"

static unsigned short bits(__bf16 value) {
    return (union { __bf16 value; unsigned short bits; }){value}.bits;
}

typedef float floats __attribute__((vector_size(16)));
typedef __bf16 halves __attribute__((vector_size(8)));

int main(void) {
    CHECK(bits(OPAQUE(1.0f)) == 0x3F80);
    CHECK(bits(OPAQUE(0x1.01p0f)) == 0x3F80 && bits(OPAQUE(0x1.03p0f)) == 0x3F82);
    CHECK(bits(OPAQUE(-0x1.010002p0f)) == 0xBF81);
    CHECK(bits(OPAQUE(0x1.0100000001p0)) == 0x3F81 && bits(OPAQUE(0x1.02ffffffffp0)) == 0x3F81);
    CHECK(bits(OPAQUE(0x1.fffffep127f)) == 0x7F80 && bits(OPAQUE(-1e300)) == 0xFF80);
    CHECK((bits(OPAQUE(__builtin_nanf("0x3FFFFF"))) & 0x7FC0) == 0x7FC0);
    CHECK(bits(OPAQUE(-3)) == 0xC040 && bits(OPAQUE(0x1018000u)) == 0x4B81);
    __bf16 three = OPAQUE(3.0f), half = OPAQUE(0.5f);
    CHECK(three * half + three == 4.5f && -three < half && (int)three == 3);
    CHECK((double)three == 3 && (_Float16)three == 3 && (__bf16)OPAQUE((_Float16)2) == 2);
    halves lanes = __builtin_convertvector((floats){OPAQUE(1.0f), 2, 0x1.03p0f, -4}, halves);
    CHECK(bits(lanes[2]) == 0x3F82 && (lanes + lanes)[3] == -8);
}
