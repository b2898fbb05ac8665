// Scalable vectors and predicates as operands of `asm`.
// ORACLE(aarch64): -march=armv8.2-a+sve
// CPU(aarch64): max,sve-default-vector-length=32

#include <stdio.h>

#include "types.h"

int main(void) {
  svint32_t ramp, sum;
  svbool_t leading, high;
  __asm__("index %0.s, #1, #3" : "=w"(ramp));
  __asm__("ptrue %0.s, vl3" : "=Upa"(leading));
  __asm__("mov %0.b, %1.b" : "=Uph"(high) : "Upa"(leading));
  __asm__("mul %0.s, %2/m, %0.s, %3.s" : "=x"(sum) : "0"(ramp), "Upl"(high), "y"(ramp));
  __asm__("dup z3.s, #5\n\tadd %0.s, %0.s, z3.s" : "+w"(sum) : : "z3", "p0");
  register svint32_t pinned __asm__("z20") = sum;
  __asm__("add z20.s, z20.s, z20.s" : "+w"(pinned));
  for (int i = 0; i < LANES(sum); i++) printf("%d %d\n", sum[i], pinned[i]);
}
