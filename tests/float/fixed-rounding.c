// RUN:
// FENV_ROUND holds for the operations and constants of its block, and not for what they call.
#include <assert.h>
#include <fenv.h>

static volatile double one = 1, three = 3;

static double mode(void) { return fegetround(); }

int main(void) {
  double low, high;
  fesetround(FE_TOWARDZERO);
  {
#pragma STDC FENV_ROUND FE_UPWARD
    static const double known = 1.0 / 3;
    high = one / three + (mode() - FE_TOWARDZERO);
    assert(high == known && 0.7f == 0x1.666668p-1f && (float)16777217 == 16777218);
    {
#pragma STDC FENV_ROUND FE_DOWNWARD
      low = one / three;
    }
  }
  assert(fegetround() == FE_TOWARDZERO && high - low == 0x1p-54);
}
