// FILECHECK: -emit-llvm
// FILECHECK(PORTABLE): -emit-llvm -mx86-portable
// The default target of an inspection lacks this header, so the header's own is taken.

#include <immintrin.h>

// CHECK: target triple = "x86_64
// CHECK: call <32 x i8> @llvm.x86.avx2.pshuf.b
// CHECK: "target-features"="{{.*}}+avx2
// CHECK-PORTABLE: target triple = "aarch64
// CHECK-PORTABLE-COUNT-2: call <16 x i8> @llvm.aarch64.neon.tbl1
void look_up(__m256i *table, __m256i *indices) { *indices = _mm256_shuffle_epi8(*table, *indices); }
