// FILECHECK: --target=x86_64-linux-gnu -O2 -fopenmp-simd -S -emit-llvm -o -
// FILECHECK(OFF): --target=x86_64-linux-gnu -O2 -fno-vectorize -fno-slp-vectorize -DPLAIN -S -emit-llvm -o -
// FILECHECK(ON): --target=x86_64-linux-gnu -O1 -fvectorize -DPLAIN -S -emit-llvm -o -
// FILECHECK(NARROW): --target=x86_64-linux-gnu -O2 -march=x86-64-v4 -mprefer-vector-width=128 -DPLAIN -S -o -
// FILECHECK(ALIGN): --target=x86_64-linux-gnu -O1 -falign-functions=64 -falign-loops=32 -DPLAIN -S -o -

// CHECK-OFF-NOT: x i32>
// CHECK-ON: add nsw <4 x i32>
// CHECK-NARROW-NOT: ymm
// CHECK-NARROW: vpaddd {{.*}}xmm
// CHECK-ALIGN: .p2align 6
// CHECK-ALIGN: .p2align 5
void plain(int *restrict to, int *from, int count) {
  for (int i = 0; i < count; i++) to[i] += from[i];
}

#ifndef PLAIN
// CHECK-LABEL: @sum(
// CHECK: fadd <8 x float>
float sum(float *from, int count) {
  float total = 0;
#pragma omp simd reduction(+ : total) simdlen(8)
  for (int i = 0; i < count; i++) total += from[i];
  return total;
}

// CHECK-LABEL: @promised(
// CHECK-NOT: memcheck
// CHECK: fmul <4 x float>
void promised(float *to, float *from, int count) {
#pragma omp simd
  for (int i = 0; i < count; i++) to[i] = 3 * from[i];
}

// CHECK-LABEL: @shaped(
// CHECK-COUNT-4: mul nsw <2 x i32>
void shaped(int *to, int count) {
#pragma clang loop vectorize_width(2) interleave_count(4)
  for (int i = 0; i < count; i++) to[i] *= to[i];
}
#endif
