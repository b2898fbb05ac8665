// Types with `arm_sve_vector_bits` have sizes, and convert to and from the sizeless ones.
// ORACLE(aarch64): -march=armv8.2-a+sve -msve-vector-bits=256
// CPU(aarch64): max,sve-default-vector-length=32
// FILECHECK: -march=armv8.2-a+sve -msve-vector-bits=256 -O2 -emit-llvm

#include <stdio.h>

#include "types.h"

typedef svint32_t ints __attribute__((arm_sve_vector_bits(256)));
typedef svbool_t mask __attribute__((arm_sve_vector_bits(256)));
typedef int plain __attribute__((vector_size(32)));

struct state {
  char tag;
  mask active;
  ints rows[2];
};

static struct state global = {1, {1, 2, 3, 4}, {{1, 2, 3, 4, 5, 6, 7, 8}, {9}}};

// CHECK-LABEL: define {{.*}} <vscale x 4 x i32> @twice(<vscale x 4 x i32> %v)
// CHECK-NOT: alloca
// CHECK: ret
__attribute__((noinline)) ints twice(svint32_t v) { return v + v; }

__attribute__((noinline)) svbool_t flip(mask m) {
  svbool_t predicate = m;
  return ~predicate;
}

// CHECK: vscale_range(2,2)
int main(void) {
  printf("%zu %zu %zu %zu %zu\n", sizeof(ints), _Alignof(ints), sizeof(mask), _Alignof(mask),
         sizeof global);
  svint32_t scalable = twice(global.rows[0] + global.rows[1]);
  plain ordinary = scalable;
  global.rows[1] = twice(ordinary);
  global.active = flip(global.active);
  for (int i = 0; i < 8; i++) printf("%d %d\n", global.rows[1][i], global.active[i / 2]);
}
