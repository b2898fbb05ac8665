/* SVE and SVE2. Their types and intrinsics come from the tables. */
#ifndef __ARM_SVE_H
#define __ARM_SVE_H

#include <stdbool.h>
#include <stdint.h>

#include <__mcc_fpm.h>
#include <arm_bf16.h>
#include <mcc/tables/arm_sve.h>

/* How many lanes a pattern counts. One that asks for more than there are counts none. */
enum svpattern {
  SV_POW2, SV_VL1, SV_VL2, SV_VL3, SV_VL4, SV_VL5, SV_VL6, SV_VL7, SV_VL8,
  SV_VL16, SV_VL32, SV_VL64, SV_VL128, SV_VL256,
  SV_MUL4 = 29, SV_MUL3, SV_ALL
};

/* A prefetch is for a load or a store, into one level of cache, of data to keep or to use once. */
enum svprfop {
  SV_PLDL1KEEP, SV_PLDL1STRM, SV_PLDL2KEEP, SV_PLDL2STRM, SV_PLDL3KEEP, SV_PLDL3STRM,
  SV_PSTL1KEEP = 8, SV_PSTL1STRM, SV_PSTL2KEEP, SV_PSTL2STRM, SV_PSTL3KEEP, SV_PSTL3STRM
};

#endif
