/* AVX and all that came after it, with every earlier level. */
#ifndef __IMMINTRIN_H
#define __IMMINTRIN_H

#include <nmmintrin.h>
#include <wmmintrin.h>
#include <mcc/tables/immintrin.h>

#define _CMP_EQ_UQ 8
#define _CMP_NGE_US 9
#define _CMP_NGT_US 10
#define _CMP_FALSE_OQ 11
#define _CMP_NEQ_OQ 12
#define _CMP_GE_OS 13
#define _CMP_GT_OS 14
#define _CMP_TRUE_UQ 15
#define _CMP_EQ_OS 16
#define _CMP_LT_OQ 17
#define _CMP_LE_OQ 18
#define _CMP_UNORD_S 19
#define _CMP_NEQ_US 20
#define _CMP_NLT_UQ 21
#define _CMP_NLE_UQ 22
#define _CMP_ORD_S 23
#define _CMP_EQ_US 24
#define _CMP_NGE_UQ 25
#define _CMP_NGT_UQ 26
#define _CMP_FALSE_OS 27
#define _CMP_NEQ_OS 28
#define _CMP_GE_OQ 29
#define _CMP_GT_OQ 30
#define _CMP_TRUE_US 31

#ifdef __x86_64__
typedef enum {
    _MM_CMPINT_EQ, _MM_CMPINT_LT, _MM_CMPINT_LE, _MM_CMPINT_UNUSED, _MM_CMPINT_NE, _MM_CMPINT_NLT, _MM_CMPINT_NLE
} _MM_CMPINT_ENUM;
#define _MM_CMPINT_GE _MM_CMPINT_NLT
#define _MM_CMPINT_GT _MM_CMPINT_NLE

typedef enum { _MM_MANT_NORM_1_2, _MM_MANT_NORM_p5_2, _MM_MANT_NORM_p5_1, _MM_MANT_NORM_p75_1p5 } _MM_MANTISSA_NORM_ENUM;
typedef enum { _MM_MANT_SIGN_src, _MM_MANT_SIGN_zero, _MM_MANT_SIGN_nan } _MM_MANTISSA_SIGN_ENUM;
typedef enum { _MM_TERNLOG_A = 0xF0, _MM_TERNLOG_B = 0xCC, _MM_TERNLOG_C = 0xAA } _MM_TERNLOG_ENUM;

/* _MM_PERM_AAAA to _MM_PERM_DDDD count from 0 to 255. */
#define __mcc_last(x) x##A, x##B, x##C, x##D
#define __mcc_third(x) __mcc_last(x##A), __mcc_last(x##B), __mcc_last(x##C), __mcc_last(x##D)
#define __mcc_second(x) __mcc_third(x##A), __mcc_third(x##B), __mcc_third(x##C), __mcc_third(x##D)
typedef enum {
    __mcc_second(_MM_PERM_A), __mcc_second(_MM_PERM_B), __mcc_second(_MM_PERM_C), __mcc_second(_MM_PERM_D)
} _MM_PERM_ENUM;

/* A row takes no complex number, so both halves travel as one float. */
#define __mcc_halves(z) ((union { _Float16 _Complex __z; float __halves; }){z}.__halves)
#define _mm_set1_pch(z) _mm_castps_ph(_mm_set1_ps(__mcc_halves(z)))
#define _mm256_set1_pch(z) _mm256_castps_ph(_mm256_set1_ps(__mcc_halves(z)))
#define _mm512_set1_pch(z) _mm512_castps_ph(_mm512_set1_ps(__mcc_halves(z)))

#define _XBEGIN_STARTED (~0u)
#define _XABORT_EXPLICIT 1
#define _XABORT_RETRY 2
#define _XABORT_CONFLICT 4
#define _XABORT_CAPACITY 8
#define _XABORT_DEBUG 16
#define _XABORT_NESTED 32
#define _XABORT_CODE(status) ((status) >> 24 & 0xFF)

/* Libraries take these guards of clang's headers for a sign that the types exist. */
#define __AVXINTRIN_H
#define __AVX2INTRIN_H
#define __AVX512FINTRIN_H
#define __AVX512BWINTRIN_H
#define __AVX512BF16INTRIN_H
#define __AVX512FP16INTRIN_H
#endif

#define _XCR_XFEATURE_ENABLED_MASK 0

#endif
