// RUN(aarch64): -march=armv8-a+sve -g --builtins narrow-predicates.tbl
// CPU(aarch64): max,sve-default-vector-length=32
// FILECHECK: -march=armv8-a+sve -g -emit-llvm --builtins narrow-predicates.tbl
//
// LLVM cannot load or store a predicate with fewer than 16 lanes, so memory holds it as integers.

#include <narrow.h>

// CHECK: alloca { <vscale x 4 x i32>, <vscale x 4 x i32> }
// CHECK: !DICompositeType(tag: DW_TAG_array_type, baseType: ![[LANE:[0-9]+]]
// CHECK: ![[LANE]] = !DIBasicType(name: "unsigned int", size: 32
__attribute__((noinline)) static void copy(mask_pair_t *to, const mask_pair_t *from) { *to = *from; }

int main(void) {
  mask_pair_t pair = mask_pair(first_lanes(3), first_lanes(5)), other;
  copy(&other, &pair);
  return count_first(other) != 3 || count_second(other) != 5;
}
