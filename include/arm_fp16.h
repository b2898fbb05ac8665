/* Scalar half-precision intrinsics. They are builtins, which the pragma reveals. */
#ifndef __ARM_FP16_H
#define __ARM_FP16_H

#include <stdint.h>

#pragma mcc builtins "arm_fp16.h"

typedef __fp16 float16_t;

#endif
