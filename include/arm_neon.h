/* NEON. Its types and intrinsics come from the tables. */
#ifndef __ARM_NEON_H
#define __ARM_NEON_H

#include <arm_bf16.h>
#include <arm_fp16.h>
#include <mcc/tables/arm_neon.h>

#ifdef __SIZEOF_INT128__
enum __ARM_FPM_FORMAT { __ARM_FPM_E5M2, __ARM_FPM_E4M3 };
enum __ARM_FPM_OVERFLOW { __ARM_FPM_INFNAN, __ARM_FPM_SATURATE };
#endif

#endif
