/* NEON. Its types and intrinsics come from the tables. */
#ifndef __ARM_NEON_H
#define __ARM_NEON_H

#include <arm_bf16.h>
#include <arm_fp16.h>
#include <mcc/tables/arm_neon.h>

#ifdef __SIZEOF_INT128__
#include <__mcc_fpm.h>
#endif

#endif
