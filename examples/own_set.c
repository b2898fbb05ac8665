// A program for the invented instruction set of own_set.tbl.
// RUN: --builtins own_set.tbl -mwren-portable
#include <stdio.h>
#include <wren.h>

// Doubles the numbers below a limit, and adds all up. No lane past `count` is read.
static float sum_with_small_ones_doubled(const float *numbers, int count, float limit) {
  float sum = 0;
  for (int at = 0; at < count; at += 8) {
    wren_f32_t x = wren_load(numbers + at, wren_first_f32(count - at));
    sum += wren_sum(wren_mul_if(wren_less(x, limit), x, 2));
  }
  return sum;
}

int main(void) {
  float numbers[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  printf("%g\n", sum_with_small_ones_doubled(numbers, 11, 4));

  wren_s32_t a = {0, 1, 2, 3, 4, 5, 6, 7};
  wren_s32x2_t zipped = wren_zip(wren_rotate(a, 2), wren_add_if_n_s32(0x0F, a, 10));
  for (int lane = 0; lane < 8; lane++) printf("%d%c", zipped.val[0][lane], lane < 7 ? ' ' : '\n');
}
