// RUN:
// RUN(armhf): -march=armv8-a -mfpu=neon-fp-armv8
// Vectors and matrices keep subnormals as scalars do, though AArch32's NEON would flush them.
#include <assert.h>

typedef float vector __attribute__((vector_size(16)));
typedef float pair __attribute__((matrix_type(2, 2)));
typedef float matrix __attribute__((matrix_type(12, 12)));

static volatile float tiny = 0x1p-140f;
static volatile vector v;
static volatile pair p;
static matrix m, ones;

int main(void) {
  v = (vector){0} + tiny;
  assert((v + v)[1] == 2 * tiny && (v * 2 + v)[2] == 3 * tiny && (v > 0)[3]);
  assert(__builtin_elementwise_ceil(v)[0] == 1);
  p = (pair){0} + tiny;
  assert((p + p)[1][1] == 2 * tiny);
  m += tiny, ones += 1;
  assert((m * ones)[5][7] == 12 * tiny);
}
