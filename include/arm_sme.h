/* SME. Its intrinsics come from the tables, and mcc supplies the routines that are declared here. */
#ifndef __ARM_SME_H
#define __ARM_SME_H

#include <stddef.h>

#include <arm_sve.h>
#include <mcc/tables/arm_sme.h>

void __mcc_za_disable(void) __arm_streaming_compatible __asm__("__arm_za_disable");

/* LLVM does not save a caller's ZA around a call of that symbol, so another stands between. */
static void __arm_za_disable(void) __arm_streaming_compatible __asm__("__mcc_save_and_disable_za");

static __inline__ __attribute__((__noinline__)) void __arm_za_disable(void)
    __arm_streaming_compatible {
  __mcc_za_disable();
}

void *__arm_sc_memcpy(void *__to, const void *__from, size_t __size) __arm_streaming_compatible;
void *__arm_sc_memmove(void *__to, const void *__from, size_t __size) __arm_streaming_compatible;
void *__arm_sc_memset(void *__to, int __byte, size_t __size) __arm_streaming_compatible;
void *__arm_sc_memchr(void *__in, int __byte, size_t __size) __arm_streaming_compatible;

struct __mcc_sme_state {
  __UINT64_TYPE__ __flags, __tpidr2;
};

struct __mcc_sme_state __mcc_sme_state(void) __arm_streaming_compatible __asm__("__arm_sme_state");

static __inline__ __attribute__((__always_inline__)) _Bool __arm_has_sme(void)
    __arm_streaming_compatible {
  return __mcc_sme_state().__flags >> 63;
}

/* The builtin of this name needs SME. */
#ifndef __ARM_FEATURE_SME
static __inline__ __attribute__((__always_inline__)) _Bool __arm_in_streaming_mode(void)
    __arm_streaming_compatible {
  return __mcc_sme_state().__flags & 1;
}
#endif

#endif
