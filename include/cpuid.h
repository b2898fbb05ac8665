/* The x86 CPUID instruction, with the names that GCC and clang give it. */

#ifndef __MCC_CPUID_H
#define __MCC_CPUID_H

#ifndef __x86_64__
#error "<cpuid.h> is for x86 only"
#endif

/* Leaf 0: the vendor. */
#define signature_AMD_ebx 0x68747541
#define signature_AMD_edx 0x69746e65
#define signature_AMD_ecx 0x444d4163
#define signature_INTEL_ebx 0x756e6547
#define signature_INTEL_edx 0x49656e69
#define signature_INTEL_ecx 0x6c65746e

/* Leaf 1, ecx. */
#define bit_SSE3 (1U << 0)
#define bit_PCLMUL (1U << 1)
#define bit_PCLMULQDQ (1U << 1)
#define bit_SSSE3 (1U << 9)
#define bit_FMA (1U << 12)
#define bit_CMPXCHG16B (1U << 13)
#define bit_SSE4_1 (1U << 19)
#define bit_SSE4_2 (1U << 20)
#define bit_MOVBE (1U << 22)
#define bit_POPCNT (1U << 23)
#define bit_AES (1U << 25)
#define bit_AESNI (1U << 25)
#define bit_XSAVE (1U << 26)
#define bit_OSXSAVE (1U << 27)
#define bit_AVX (1U << 28)
#define bit_F16C (1U << 29)
#define bit_RDRND (1U << 30)

/* Leaf 1, edx. */
#define bit_CMPXCHG8B (1U << 8)
#define bit_CMOV (1U << 15)
#define bit_MMX (1U << 23)
#define bit_FXSAVE (1U << 24)
#define bit_SSE (1U << 25)
#define bit_SSE2 (1U << 26)

/* Leaf 7, ebx. */
#define bit_FSGSBASE (1U << 0)
#define bit_BMI (1U << 3)
#define bit_HLE (1U << 4)
#define bit_AVX2 (1U << 5)
#define bit_BMI2 (1U << 8)
#define bit_RTM (1U << 11)
#define bit_AVX512F (1U << 16)
#define bit_AVX512DQ (1U << 17)
#define bit_RDSEED (1U << 18)
#define bit_ADX (1U << 19)
#define bit_AVX512IFMA (1U << 21)
#define bit_CLFLUSHOPT (1U << 23)
#define bit_CLWB (1U << 24)
#define bit_AVX512CD (1U << 28)
#define bit_SHA (1U << 29)
#define bit_AVX512BW (1U << 30)
#define bit_AVX512VL (1U << 31)

/* Leaf 7, ecx. */
#define bit_AVX512VBMI (1U << 1)
#define bit_AVX512VBMI2 (1U << 6)
#define bit_GFNI (1U << 8)
#define bit_VAES (1U << 9)
#define bit_VPCLMULQDQ (1U << 10)
#define bit_AVX512VNNI (1U << 11)
#define bit_AVX512BITALG (1U << 12)
#define bit_AVX512VPOPCNTDQ (1U << 14)

/* Leaf 0x80000001, ecx. */
#define bit_LAHF_LM (1U << 0)
#define bit_ABM (1U << 5)
#define bit_LZCNT (1U << 5)
#define bit_SSE4a (1U << 6)
#define bit_PRFCHW (1U << 8)
#define bit_XOP (1U << 11)
#define bit_FMA4 (1U << 16)
#define bit_TBM (1U << 21)

#define __cpuid_count(leaf, subleaf, eax, ebx, ecx, edx) \
    __asm__ __volatile__("xchgq %%rbx, %q1; cpuid; xchgq %%rbx, %q1" \
                         : "=a"(eax), "=&r"(ebx), "=c"(ecx), "=d"(edx) \
                         : "0"(leaf), "2"(subleaf))
#define __cpuid(leaf, eax, ebx, ecx, edx) __cpuid_count(leaf, 0, eax, ebx, ecx, edx)

/* The highest leaf of the basic range (0) or of the extended range (0x80000000). */
static __inline__ unsigned __get_cpuid_max(unsigned __range, unsigned *__signature) {
    unsigned __eax, __ebx, __ecx, __edx;
    __cpuid(__range, __eax, __ebx, __ecx, __edx);
    if (__signature)
        *__signature = __ebx;
    return __eax;
}

/* Returns 0 if the processor lacks the leaf. */
static __inline__ int __get_cpuid_count(unsigned __leaf, unsigned __subleaf, unsigned *__eax,
                                        unsigned *__ebx, unsigned *__ecx, unsigned *__edx) {
    if (__get_cpuid_max(__leaf & 0x80000000U, 0) < __leaf)
        return 0;
    __cpuid_count(__leaf, __subleaf, *__eax, *__ebx, *__ecx, *__edx);
    return 1;
}

static __inline__ int __get_cpuid(unsigned __leaf, unsigned *__eax, unsigned *__ebx,
                                  unsigned *__ecx, unsigned *__edx) {
    return __get_cpuid_count(__leaf, 0, __eax, __ebx, __ecx, __edx);
}

#endif
