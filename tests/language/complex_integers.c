// GNU's complex integers, folded and computed, against clang.
// ORACLE: -w
#include "check.h"

#define SHOW(z) printf("%s: %d %lld %lld\n", #z, (int)sizeof(z), (long long)__real__(z), (long long)__imag__(z))

#define OPERATIONS(a, b) {a + b, a - b, a * b, a / b, -a, ~a, a + 2, 3 - a, a * 2, a / 2, 90 / b, a == b, !a, a != 7}

#define TRY(T)                                                       \
    do {                                                             \
        typedef _Complex T Z;                                        \
        static const Z folded[] = OPERATIONS((Z)(7 + 9i), (Z)(2 - 1i)); \
        volatile Z a = 7 + 9i, b = {2, -1};                          \
        Z computed[] = OPERATIONS(a, b);                             \
        for (unsigned i = 0; i < sizeof folded / sizeof(Z); i++) {   \
            CHECK(folded[i] == computed[i]);                         \
            SHOW(folded[i]);                                         \
        }                                                            \
        Z z = a;                                                     \
        z *= b, __imag__ z += 1, z++;                                \
        SHOW(z); SHOW(a + b); SHOW(a + 1ll); SHOW(a * 0.5); SHOW((Z)2.5if); SHOW((T)a); \
    } while (0)

int main(void) {
    TRY(char);
    TRY(unsigned short);
    TRY(int);
    TRY(unsigned);
    TRY(long long);
    SHOW(3ull * 1i);
    SHOW(4il);
    CHECK(OPAQUE(1i) && !OPAQUE(0i));
}
