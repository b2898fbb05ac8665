// `__builtin_longjmp` returns through any frames, and the locals of `__builtin_setjmp`'s survive.
// RUN(x86_64 armhf):
#include "check.h"

static void *place[5];

__attribute__((noinline)) static int descend(int depth) {
    volatile char room[depth + 1];
    room[depth] = 1;
    if (depth == 0) {
        // The buffer may lie in a frame that the jump leaves.
        void *copy[5];
        __builtin_memcpy(copy, place, sizeof copy);
        __builtin_longjmp(copy, 1);
    }
    return descend(depth - 1) * room[depth];
}

int main(void) {
    int a = OPAQUE(3), b = OPAQUE(4);
    double c = OPAQUE(0.5);
    volatile int returns = 0;
    int result = __builtin_setjmp(place);
    CHECK(result == (returns > 0) && a * b * c == 6);
    if (++returns < 4)
        descend(returns);
    CHECK(returns == 4);
}
