// ERRORS: --builtins format-2.tbl --target=x86_64-linux-gnu -mfinch-portable -fsyntax-only
#include <finch.h>

typedef int M3x2 __attribute__((matrix_type(3, 2)));

void overloads(finch_s32_t ints, finch_f32_t floats, finch_mask_t mask, M3x2 m) {
  finch_sub_m(mask, ints, floats);
  finch_sub(ints);
  (void)&finch_sub;
  magnitude(1u);
  times(m, m);
  finch_divide(ints, ints);
}

// The table loads, and only the calls that would be poison are errors.
void immediates(int x, pair_t pair) {
  turn(x, 45);
  field(x, 30, 4);
  shifted(x, 31);
  shifted(x, 32);
  lane_at(pair, 2);
  turned_less(x, 100);
  if (0) shifted(x, 40);
}
