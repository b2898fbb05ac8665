// Through `...`, SVE's types go by reference. clang cannot compile this.
// RUN(aarch64): -march=armv8.2-a+sve
// RUN(x86_64 aarch64): -msve-portable -msve-vector-bits=512
// CPU(aarch64): max,sve-default-vector-length=16
// CPU(aarch64): max,sve-default-vector-length=256

#include <stdarg.h>

#include "types.h"

static svint32_t sum(int count, ...) {
  va_list list;
  va_start(list, count);
  svint32_t total = {};
  while (count--) {
    svint32_t term = va_arg(list, svint32_t);
    total += term * (int)va_arg(list, double);
  }
  va_end(list);
  return total;
}

int main(void) {
  svint32_t v = {};
  for (int i = 0; i < LANES(v); i++) v[i] = i;
  // More than the registers hold.
  svint32_t total = sum(9, v, 1., v, 2., v, 3., v, 4., v, 5., v, 6., v, 7., v, 8., v + 1, 9.);
  for (int i = 0; i < LANES(v); i++)
    if (total[i] != 45 * i + 9) return 1;
}
