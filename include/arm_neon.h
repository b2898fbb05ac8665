/* NEON. Its types and intrinsics come from the tables. */
#ifndef __ARM_NEON_H
#define __ARM_NEON_H

#ifdef __ARM_MVE_H
#error <arm_neon.h> cannot follow <arm_mve.h>: they give the same names other meanings, so put NEON and MVE code in separate files
#else
#include <arm_bf16.h>
#include <arm_fp16.h>
#include <mcc/tables/arm_neon.h>
#endif

#ifdef __SIZEOF_INT128__
#include <__mcc_fpm.h>
#endif

#endif
