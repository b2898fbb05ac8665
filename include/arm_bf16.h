/* Scalar bfloat16. Its type and intrinsics come from the tables. */
#ifndef __ARM_BF16_H
#define __ARM_BF16_H

#include <mcc/tables/arm_bf16.h>

#endif
