// RUN: --builtins own_rewrite.tbl
//
// Has an expression that a rewrite in own_rewrite.tbl makes cheaper, with no rebuild of mcc.
//
//   mcc --builtins examples/own_rewrite.tbl -Rpass=matrix --run examples/own_rewrite.c
//   mcc --builtins examples/own_rewrite.tbl --check-rewrite factor

#include <stdio.h>

typedef int M __attribute__((matrix_type(2, 2)));

void both(M *out, const M *a, const M *b, const M *c) { *out = *a * *b + *a * *c; }

int main(void) {
  M a = {{1, 2}, {3, 4}}, b = {{1, 0}, {0, 1}}, c = {{0, 10}, {10, 0}}, out;
  both(&out, &a, &b, &c);
  printf("%d %d, %d %d\n", out[0][0], out[0][1], out[1][0], out[1][1]);
}
