/* Each case has one mistake, which is made only if `bad` is 1. Its comment is from the report. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef float matrix __attribute__((matrix_type(2, 3)));
typedef int lanes __attribute__((vector_size(16)));
struct open { int size, items[1]; };

static matrix m;
static int array[4];
static float floats[16];
static volatile long long sink;

static matrix copy(void) { return m; }
__attribute__((no_sanitize("undefined"))) static int excused(int x) { return x << 31; }
__attribute__((returns_nonnull)) static int *promised(int *p) { return p; }
__attribute__((nonnull)) static int demanding(int x, int *p) { return x; }

int main(int count, char **words) {
  volatile int bad = atoi(words[2]);
  _Alignas(8) char bytes[8] = {2 * bad};
  struct open *open = calloc(4, sizeof *open);
  open->items[3] = excused(3 * bad) + (&array[4] - array);
  switch (atoi(words[1])) {
  case 0: sink = INT_MAX - 1 + (bad + 1); break; // signed integer overflow: 2147483646 + 2
  case 1: sink = LLONG_MIN - bad; break; // signed integer overflow: -9223372036854775808 - 1
  case 2: sink = 0x40000000 * (bad + 1); break; // cannot be represented in type 'int'
  case 3: sink = -(-INT_MAX - bad); break; // negation of -2147483648
  case 4: sink = (-INT_MAX - bad) / -1; break; // division of -2147483648 by -1
  case 5: sink = 1 << (30 + bad); break; // left shift of 1 by 31 places
  case 6: sink = 1u >> (31 + bad); break; // shift exponent 32 is too large
  case 7: sink = (unsigned char)(255.5f + bad); break; // 256.5 is outside the range
  case 8: sink = (int)(-2147483648.5 - bad); break; // is outside the range of representable values of type 'int'
  case 9: sink = array[3 + bad]; break; // index 4 out of bounds for type 'int[4]'
  case 10: sink = (long)&array[4 + bad]; break; // index 5 out of bounds
  case 11: sink = (lanes){0}[3 + bad]; break; // index 4 out of bounds
  case 12: m[1 + bad][0] = 1; break; // index 2 out of bounds for type 'matrix'
  case 13: sink = m[0][-bad]; break; // which has 3 columns
  case 14: sink = copy()[1 + bad][1]; break; // which has 2 rows
  case 15: m = __builtin_matrix_column_major_load(floats, 2, 3, 2 - bad); break; // index 1 out of bounds for type 'a stride of at least 2'
  case 16: __builtin_matrix_column_major_store(m, floats, 2 - bad); break; // a stride of at least 2
  case 17: sink = *(int *)(bytes + bad); break; // load of misaligned address
  case 18: (bad ? 0 : open)->items[0] = 1; break; // store to null pointer
  case 19: sink = *(_Bool *)bytes; break; // load of value 2, which is not a valid value
  case 20: sink = (long)((bad ? (char *)0 : bytes) + 1); break; // applying non-zero offset 1 to null pointer
  case 21: { int varying[1 - bad]; sink = sizeof varying; } break; // bound evaluates to non-positive value 0
  case 22: if (bad) __builtin_unreachable(); break; // reached an unreachable program point
  case 23: sink = 1 % (1 - bad); break; // division by zero
  case 24: sink = (long)promised(bad ? 0 : array); break; // null pointer returned
  case 25: memcpy(array, bad ? NULL : floats, 0); break; // null pointer passed as argument 2
  case 26: sink = demanding(1, bad ? NULL : array); break; // null pointer passed as argument 2
  case 27: sink = (_BitInt(9))(-255 - bad) - 1wb; break; // signed integer overflow: -256 - 1
  }
  free(open);
}
