// ORACLE(x86_64): -fstrict-flex-arrays=0
// ORACLE(x86_64): -fstrict-flex-arrays=1
// ORACLE(x86_64): -fstrict-flex-arrays=2
// ORACLE(x86_64): -fstrict-flex-arrays=3
#include <stdio.h>

#define SHOW(length)                                                                                \
  {                                                                                                 \
    struct { int size; char last[length]; } *volatile source = 0, *p = source;                      \
    printf("%zd\n", __builtin_object_size(p->last, 1));                                             \
  }

int main(void) { SHOW() SHOW(0) SHOW(1) SHOW(5) }
