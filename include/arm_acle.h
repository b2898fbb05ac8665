/* CRC32 and data-processing intrinsics. They are builtins, which the pragma reveals. */
#ifndef __ARM_ACLE_H
#define __ARM_ACLE_H

#include <stdint.h>

#pragma mcc builtins "arm_acle.h"

#ifdef __arm__
typedef int32_t int8x4_t, int16x2_t;
typedef uint32_t uint8x4_t, uint16x2_t;
#endif

#endif
