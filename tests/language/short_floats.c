// Conversions of the 16-bit formats round once, and a cast removes excess precision.
// RUN:
#include "check.h"

typedef double Doubles __attribute__((matrix_type(9, 9)));
typedef _Float16 Halves __attribute__((matrix_type(9, 9)));

volatile _Float16 half = 2048, half_one = 1;
volatile __bf16 brain = 256, brain_one = 1;
// Just past a tie, which a trip through `float` would land on.
volatile double past_tie = 2049 + 0x1p-30;

int main(void) {
    CHECK((_Float16)(half + half_one) - half == 0);
    CHECK((__bf16)(brain + brain_one) - brain == 0);
    CHECK((long double)brain == 256);
    CHECK((_Float16)past_tie == 2050);
    CHECK(((Halves)(Doubles)-past_tie)[8][8] == -2050);
}
