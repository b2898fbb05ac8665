// RUN: --builtins own_builtin.tbl
//
// Uses builtins that own_builtin.tbl adds, with no rebuild of mcc.
//
//   mcc --builtins examples/own_builtin.tbl --run examples/own_builtin.c
//   mcc --builtins examples/own_builtin.tbl --explain vmovemaskq_u8

#include <arm_neon.h>
#include <limits.h>
#include <stdio.h>

// The position of the first `wanted` among 16 bytes, or -1.
int find_byte(const void *bytes, uint8_t wanted) {
  uint32_t matches = vmovemaskq_u8(vceqq_u8(vld1q_u8(bytes), vdupq_n_u8(wanted)));
  return matches ? __builtin_ctz(matches) : -1;
}

int main(void) {
  printf("the comma is at %d\n", find_byte("one row, no build", ','));
  printf("INT_MAX + 1 saturates to %d\n", saturating_add(INT_MAX, 1));
}
