/* Moves between NEON's vectors and the first 128 bits of SVE's. They come from the tables. */
#ifndef __ARM_NEON_SVE_BRIDGE_H
#define __ARM_NEON_SVE_BRIDGE_H

#include <arm_neon.h>
#include <arm_sve.h>
#include <mcc/tables/arm_neon_sve_bridge.h>

#endif
