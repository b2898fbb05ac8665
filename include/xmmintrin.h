/* SSE: the type of four floats, and the fields of the control register. */
#ifndef __XMMINTRIN_H
#define __XMMINTRIN_H

#include <mmintrin.h>
#include <mcc/tables/xmmintrin.h>
#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

#define _MM_ALIGN16 __attribute__((__aligned__(16)))
#define _MM_SHUFFLE(z, y, x, w) (((z) << 6) | ((y) << 4) | ((x) << 2) | (w))

#define _MM_TRANSPOSE4_PS(a, b, c, d) \
    do { \
        __m128 __ab_low = _mm_unpacklo_ps(a, b), __ab_high = _mm_unpackhi_ps(a, b); \
        __m128 __cd_low = _mm_unpacklo_ps(c, d), __cd_high = _mm_unpackhi_ps(c, d); \
        (a) = _mm_movelh_ps(__ab_low, __cd_low); \
        (b) = _mm_movehl_ps(__cd_low, __ab_low); \
        (c) = _mm_movelh_ps(__ab_high, __cd_high); \
        (d) = _mm_movehl_ps(__cd_high, __ab_high); \
    } while (0)

#define _MM_HINT_NTA 0
#define _MM_HINT_T2 1
#define _MM_HINT_T1 2
#define _MM_HINT_T0 3
#define _MM_HINT_ET1 6
#define _MM_HINT_ET0 7

/* Ordered or unordered, and quiet or signalling. <immintrin.h> has those that AVX adds. */
#define _CMP_EQ_OQ 0
#define _CMP_LT_OS 1
#define _CMP_LE_OS 2
#define _CMP_UNORD_Q 3
#define _CMP_NEQ_UQ 4
#define _CMP_NLT_US 5
#define _CMP_NLE_US 6
#define _CMP_ORD_Q 7

#define __mcc_set_csr_field(field, value) _mm_setcsr((_mm_getcsr() & ~(field)) | (value))

#define _MM_EXCEPT_INVALID 0x0001U
#define _MM_EXCEPT_DENORM 0x0002U
#define _MM_EXCEPT_DIV_ZERO 0x0004U
#define _MM_EXCEPT_OVERFLOW 0x0008U
#define _MM_EXCEPT_UNDERFLOW 0x0010U
#define _MM_EXCEPT_INEXACT 0x0020U
#define _MM_EXCEPT_MASK 0x003fU
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(state) __mcc_set_csr_field(_MM_EXCEPT_MASK, state)

#define _MM_MASK_INVALID 0x0080U
#define _MM_MASK_DENORM 0x0100U
#define _MM_MASK_DIV_ZERO 0x0200U
#define _MM_MASK_OVERFLOW 0x0400U
#define _MM_MASK_UNDERFLOW 0x0800U
#define _MM_MASK_INEXACT 0x1000U
#define _MM_MASK_MASK 0x1f80U
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(mask) __mcc_set_csr_field(_MM_MASK_MASK, mask)

#define _MM_ROUND_NEAREST 0x0000U
#define _MM_ROUND_DOWN 0x2000U
#define _MM_ROUND_UP 0x4000U
#define _MM_ROUND_TOWARD_ZERO 0x6000U
#define _MM_ROUND_MASK 0x6000U
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(mode) __mcc_set_csr_field(_MM_ROUND_MASK, mode)

#define _MM_FLUSH_ZERO_OFF 0x0000U
#define _MM_FLUSH_ZERO_ON 0x8000U
#define _MM_FLUSH_ZERO_MASK 0x8000U
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(mode) __mcc_set_csr_field(_MM_FLUSH_ZERO_MASK, mode)

/* Programs count on this, as they can with GCC and clang. */
#include <emmintrin.h>

#endif
