// Operators, subscripts and initializers on scalable vectors and predicates.
// ORACLE(aarch64): -march=armv8.2-a+sve
// CPU(aarch64): max,sve-default-vector-length=16
// CPU(aarch64): max,sve-default-vector-length=64

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "types.h"

#define SHOW(expression)                                                   \
  do {                                                                     \
    __auto_type shown = expression;                                        \
    printf("%s:", #expression);                                            \
    for (int i = 0; i < LANES(shown); i++) printf(" %g", (double)shown[i]); \
    puts("");                                                              \
  } while (0)

#define FILL(vector, lane) \
  for (int i = 0; i < LANES(vector); i++) vector[i] = lane

char patterns[2][9] = {"\x0f\x35\xff\x00\x81\x42\x24\x18", "\x33\x56\x0f\xf0\x01\x02\x04\x08"};

static void show_bits(svbool_t predicate) {
  unsigned char bytes[32];
  svint8_t any = {};
  memcpy(bytes, &predicate, LANES(any) / 8);
  for (int i = 0; i < LANES(any) / 8; i++) printf("%02x", bytes[i]);
  puts("");
}

__attribute__((noinline)) static svint32_t choose(int first, svint32_t a, const svint32_t *b) {
  return first ? a : *b;
}

int main(void) {
  svint8_t bytes = {};
  svint32_t a = {}, b = {a};
  svuint32_t counts = {};
  svfloat16_t halves = {};
  svfloat64_t x = {};
  SHOW(b);
  FILL(bytes, 7 * i - 100);
  FILL(a, 11 * i - 20);
  FILL(b, 3 - 2 * i);
  FILL(counts, i % 5);
  FILL(halves, i / 3.0f);
  FILL(x, 1.5 * i - 2);

  SHOW(a + b * 3 - 1);
  SHOW(a / b);
  SHOW(100 % b);
  SHOW((a & b) ^ (~a | 5));
  SHOW(a >> counts);
  SHOW(counts << 29 >> counts);
  SHOW(-bytes / 3);
  SHOW(halves * halves);
  SHOW(x * 0.5 / (x - 1));
  SHOW(choose(0, a, &b));
  SHOW((svint32_t){a});
  // clang compares all lanes as unsigned, and makes truth 1, against ACLE's rule of GNU vectors.
#ifdef __MCC__
  for (int i = 0; i < LANES(x); i++)
    assert((a < b)[i] == -(a[i] < b[i]) && (counts >= 3)[i] == -(counts[i] >= 3) &&
           (x != 1)[i] == -(x[i] != 1));
#endif
  a += b;
  a <<= 2;
  a[1] *= 3;
  SHOW(a);
  printf("%d %d %d\n", (a + b)[2], __builtin_reduce_add(a), __builtin_reduce_max(b));

  svbool_t p, q;
  memcpy(&p, patterns[0], LANES(bytes) / 8);
  memcpy(&q, patterns[1], LANES(bytes) / 8);
  show_bits(p & ~q);
  show_bits(p ^ q);
  show_bits(p == q);
}
