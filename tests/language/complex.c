// Complex numbers.
// RUN:
#include <complex.h>
#include <math.h>

#include "check.h"

#define CHECK_TYPE(type)                                                 \
    do {                                                                 \
        type complex a = OPAQUE(1) + 2 * I, b = OPAQUE(3) - 4 * I;       \
        type two = OPAQUE(2);                                            \
        CHECK(a + b == 4 - 2 * I && a - b == -2 + 6 * I && a != b);      \
        CHECK(a * b == 11 + 2 * I && cabs((11 + 2 * I) / b - a) < 1e-6); \
        CHECK(a + two == 3 + 2 * I && two - a == 1 - 2 * I);             \
        CHECK(two * a == 2 + 4 * I && a / two == 0.5 + I);               \
        CHECK(cabs(5 / a - (1 - 2 * I)) < 1e-6);                         \
        CHECK(-a == -1 - 2 * I && ~a == 1 - 2 * I);                      \
        CHECK((a *= I) == -2 + I && (two += a) == 0);                    \
        __real__ a = 0;                                                  \
        CHECK(a && __imag__ a == 1 && (int)b == 3 && !(a - I));          \
    } while (0)

int main(void) {
    CHECK_TYPE(float);
    CHECK_TYPE(double);
    CHECK_TYPE(long double);
    double complex infinite = __builtin_complex(OPAQUE((double)INFINITY), (double)NAN);
    CHECK(isinf(creal(infinite * (OPAQUE(1) + I))));
    CHECK(cimag(__builtin_complex(OPAQUE((double)INFINITY), 1.0) * 2) == 2);
    CHECK(csqrt(OPAQUE(-4)) == 2 * I && conjf(OPAQUE(1) + I) == 1 - I);
    CHECK(cimagl(csqrtl(OPAQUE(-9))) == 3);
    CHECK((OPAQUE(1) ? infinite = I : 2) == I);
}
