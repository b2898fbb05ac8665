/* Scalar bfloat16 intrinsics. They are builtins, which the pragma reveals. */
#ifndef __ARM_BF16_H
#define __ARM_BF16_H

#pragma mcc builtins "arm_bf16.h"

typedef __bf16 bfloat16_t;

#endif
