// ORACLE:

#include <stdatomic.h>
#include <stdckdint.h>
#include <stdio.h>
#include <tgmath.h>
#include <unwind.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#define SHOW(x) printf("%s: %zu %.4f %.4f\n", #x, sizeof(x), (double)creal(x), (double)cimag(x))

static void math(void) {
    int exponent;
    SHOW(sqrt(2)), SHOW(sqrt(2.0f)), SHOW(sqrt(2.0L)), SHOW(sqrt(-4.0f + 0 * I)), SHOW(fabs(3 + 4.0 * I));
    SHOW(pow(2.0f, 3)), SHOW(pow(2.0f, 0.5f)), SHOW(pow(I, 3.0)), SHOW(fma(1.0f, 2.0f, 3.0L));
    SHOW(frexp(6.0f, &exponent)), SHOW(lround(2.5f)), SHOW(atan2(1, 2.0f)), SHOW(conj(1 + I));
}

static void atomics(void) {
    atomic_int_fast16_t number = 5;
    atomic_flag flag = ATOMIC_FLAG_INIT;
    int_fast16_t expected = 0;
    atomic_fetch_add(&number, 3);
    atomic_fetch_xor_explicit(&number, 1, memory_order_relaxed);
    printf("%d ", atomic_compare_exchange_strong(&number, &expected, 1));
    printf("%d %d ", (int)expected, atomic_is_lock_free(&number));
    printf("%d ", atomic_flag_test_and_set(&flag));
    printf("%d\n", atomic_flag_test_and_set(&flag));
    atomic_thread_fence(memory_order_seq_cst);
}

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *count) {
    *(int *)count += _Unwind_GetIP(context) != 0;
    return _URC_NO_REASON;
}

int main(void) {
    math();
    atomics();
    signed char small;
    printf("%d %d\n", ckd_add(&small, 100, 27), ckd_mul(&small, 100, 2u));
#ifndef __arm__
    int frames = 0;
    _Unwind_Backtrace(count_frame, &frames);
    printf("%d\n", frames > 1);
#endif
#ifdef __x86_64__
    unsigned a, b, c, d, found = __get_cpuid(1, &a, &b, &c, &d);
    printf("%u %x %x %x\n", found, c & bit_SSE4_2, d & bit_SSE2, __get_cpuid_max(0, 0));
#endif
}
