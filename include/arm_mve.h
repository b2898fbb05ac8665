/* MVE, also known as Helium. Its types and intrinsics come from the tables. */
#ifndef __ARM_MVE_H
#define __ARM_MVE_H

#ifdef __ARM_NEON_H
#error <arm_mve.h> cannot follow <arm_neon.h>: they give the same names other meanings, so put MVE and NEON code in separate files
#else
#include <stdint.h>

#include <mcc/tables/arm_mve.h>
#endif

#endif
