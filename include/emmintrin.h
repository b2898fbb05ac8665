/* SSE2: the types of integers and of two doubles. */
#ifndef __EMMINTRIN_H
#define __EMMINTRIN_H

#include <xmmintrin.h>
#include <mcc/tables/emmintrin.h>

#define _MM_SHUFFLE2(x, y) (((x) << 1) | (y))

#define _MM_DENORMALS_ZERO_OFF 0x0000U
#define _MM_DENORMALS_ZERO_ON 0x0040U
#define _MM_DENORMALS_ZERO_MASK 0x0040U
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_SET_DENORMALS_ZERO_MODE(mode) __mcc_set_csr_field(_MM_DENORMALS_ZERO_MASK, mode)

#endif
