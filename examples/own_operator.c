// RUN: --builtins own_operator.tbl
//
// Uses operators that own_operator.tbl adds, with no rebuild of mcc.
//
//   mcc --builtins examples/own_operator.tbl --run examples/own_operator.c

#include <stdint.h>
#include <stdio.h>

typedef uint8_t Pixels __attribute__((vector_size(4)));
typedef float M __attribute__((matrix_type(2, 2)));

int main(void) {
  Pixels pixels = {10, 100, 200, 250};
  pixels +|= 60;
  printf("brighter: %d %d %d %d\n", pixels[0], pixels[1], pixels[2], pixels[3]);

  M m = {{1, 2}, {3, 4}};
  M n = m + m @ ~m;
  printf("m + m @ ~m: %g %g, %g %g\n", n[0][0], n[0][1], n[1][0], n[1][1]);
}
