// ERRORS: --target=aarch64-linux-gnu -march=armv8.2-a+sve -fsyntax-only -ferror-limit=0

#include "types.h"

svint32_t global;
struct holder { svbool_t member; };
svint32_t array[2];
_Atomic svint32_t *atomic;
typedef svint32_t unfixed __attribute__((arm_sve_vector_bits(256)));
typedef int __attribute__((scalable_vector_type(3))) odd;
typedef void __attribute__((opaque_type("unheard.of"))) unknown;

void sizes(svint32_t v, svint32_t *pointer) {
  static svcount_t kept;
  (void)sizeof v;
  (void)_Alignof(svint32_t);
  pointer++;
  (void)__builtin_bit_cast(svfloat32_t, v);
}

void operators(svint32_t v, svfloat32_t f, svbool_t p, svint32x2_t pair, long wide) {
  v = f;
  v = 0;
  p = v < v;
  v = pair;
  v = v + wide;
  v = v + f;
  p = p + p;
  pair = pair + pair;
  (void)p[0];
}

void operands(svint32_t v, svbool_t p, svint32x2_t pair) {
  __asm__("" : : "r"(v));
  __asm__("" : "=w"(p));
  __asm__("" : : "w"(pair));
  __asm__("" : "=w"(v) : "0"(1));
}

#pragma STDC FENV_ACCESS ON
svfloat32_t strict(svfloat32_t v) { return v + v; }
