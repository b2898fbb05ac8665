// What libraries do once they take the compiler for a recent clang.
// FILECHECK: --target=x86_64-linux-gnu -mavx -O2 -S -o -

#include <immintrin.h>

#if !defined __AVX512FINTRIN_H || !defined __AVX512BF16INTRIN_H
#error "they would declare vector types of their own"
#endif

// CHECK-LABEL: narrow:
// CHECK: vpdpbusd %ymm2, %ymm1, %ymm0
__attribute__((target("avx512vl,avx512vnni,no-evex512")))
__m256i narrow(__m256i sum, __m256i a, __m256i b) { return _mm256_dpbusd_epi32(sum, a, b); }

// CHECK-LABEL: wide:
// CHECK: vbroadcastss %xmm0, %zmm0
__attribute__((target("avx512fp16,evex512")))
__m512h wide(_Float16 _Complex z) { return _mm512_set1_pch(z); }
