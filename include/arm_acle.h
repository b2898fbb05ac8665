/* CRC32 and data-processing intrinsics. They are builtins, which the pragma reveals. */
#ifndef __ARM_ACLE_H
#define __ARM_ACLE_H

#include <stdint.h>

#pragma mcc builtins "arm_acle.h"

#endif
