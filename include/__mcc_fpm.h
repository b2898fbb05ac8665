/* The values in an fpm_t, for <arm_neon.h> and <arm_sve.h>. */
#ifndef __MCC_FPM_H
#define __MCC_FPM_H

enum __ARM_FPM_FORMAT { __ARM_FPM_E5M2, __ARM_FPM_E4M3 };
enum __ARM_FPM_OVERFLOW { __ARM_FPM_INFNAN, __ARM_FPM_SATURATE };

#endif
