/* Scalar half precision. Its type and intrinsics come from the tables. */
#ifndef __ARM_FP16_H
#define __ARM_FP16_H

#include <stdint.h>
#include <mcc/tables/arm_fp16.h>

#endif
