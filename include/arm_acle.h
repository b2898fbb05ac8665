/* Hints, barriers, CRC32 and data-processing intrinsics. They are builtins, which the pragma reveals. */
#ifndef __ARM_ACLE_H
#define __ARM_ACLE_H

#include <stdint.h>

#pragma mcc builtins "arm_acle.h"

#define __swp(value, p) __atomic_exchange_n((volatile uint32_t *)(p), (value), __ATOMIC_RELAXED)

#define __arm_rsr(name) __builtin_arm_rsr(name)
#define __arm_rsr64(name) __builtin_arm_rsr64(name)
#define __arm_rsr128(name) __builtin_arm_rsr128(name)
#define __arm_rsrp(name) __builtin_arm_rsrp(name)
#define __arm_rsrf(name) __builtin_bit_cast(float, __arm_rsr(name))
#define __arm_rsrf64(name) __builtin_bit_cast(double, __arm_rsr64(name))
#define __arm_wsr(name, value) __builtin_arm_wsr(name, value)
#define __arm_wsr64(name, value) __builtin_arm_wsr64(name, value)
#define __arm_wsr128(name, value) __builtin_arm_wsr128(name, value)
#define __arm_wsrp(name, value) __builtin_arm_wsrp(name, (void *)(value))
#define __arm_wsrf(name, value) __arm_wsr(name, __builtin_bit_cast(uint32_t, (float)(value)))
#define __arm_wsrf64(name, value) __arm_wsr64(name, __builtin_bit_cast(uint64_t, (double)(value)))

#ifdef __arm__
typedef int32_t int8x4_t, int16x2_t;
typedef uint32_t uint8x4_t, uint16x2_t;
#else
#define _CHKFEAT_GCS 1
#endif

#ifdef __aarch64__
#define __gcspr() __arm_rsrp("3:3:2:5:1")

/* A tagged pointer keeps its type. */
#define __arm_mte_create_random_tag(p, excluded) ((__typeof__(&*(p)))__arm_mte_create_random_tag(p, excluded))
#define __arm_mte_increment_tag(p, offset) ((__typeof__(&*(p)))__arm_mte_increment_tag(p, offset))
#define __arm_mte_get_tag(p) ((__typeof__(&*(p)))__arm_mte_get_tag(p))

typedef struct {
  uint64_t val[8];
} data512_t;

#define __MCC_WORDS(d) d.val[0], d.val[1], d.val[2], d.val[3], d.val[4], d.val[5], d.val[6], d.val[7]
#define __arm_st64b(p, data) __extension__({ data512_t __d = (data); __arm_st64b_words(p, __MCC_WORDS(__d)); })
#define __arm_st64bv(p, data) __extension__({ data512_t __d = (data); __arm_st64bv_words(p, __MCC_WORDS(__d)); })
#define __arm_st64bv0(p, data) __extension__({ data512_t __d = (data); __arm_st64bv0_words(p, __MCC_WORDS(__d)); })
#define __arm_ld64b(p) __extension__({ data512_t __d; __arm_ld64b_words(p, __d.val); __d; })
#endif

#endif
