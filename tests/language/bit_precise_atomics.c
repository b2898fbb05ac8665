// C23 allows `_Atomic` on a `_BitInt`, which clang refuses.
// RUN: -std=gnu23
#include "check.h"

int main(void) {
    _Atomic unsigned _BitInt(5) small = 30;
    CHECK((small += 3uwb) == 1 && small-- == 1 && --small == 31);
    unsigned _BitInt(5) expected = 31;
    CHECK(__c11_atomic_compare_exchange_strong(&small, &expected, 4, 5, 5) && small == 4);
    _Atomic _BitInt(40) large = -1;
    CHECK((large &= (_BitInt(40))-256) == -256 && __c11_atomic_exchange(&large, 1, 5) == -256);
}
