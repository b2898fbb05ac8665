/* NEON's types. The intrinsics are builtins, which the pragma reveals. */
#ifndef __ARM_NEON_H
#define __ARM_NEON_H

#include <arm_bf16.h>
#include <arm_fp16.h>

#pragma mcc builtins "arm_neon.h"

typedef float float32_t;
typedef double float64_t;

#ifdef __SIZEOF_INT128__
typedef __mfp8 mfloat8_t;
typedef uint64_t fpm_t;
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;
typedef unsigned __int128 poly128_t;
#else
/* AArch32 has no 128-bit integer, and clang's polynomials are signed there. */
typedef int8_t poly8_t;
typedef int16_t poly16_t;
typedef int64_t poly64_t;
typedef uint64_t __attribute__((vector_size(16))) poly128_t;
#endif

typedef int8_t __attribute__((neon_vector_type(8))) int8x8_t;
typedef int8_t __attribute__((neon_vector_type(16))) int8x16_t;
typedef int16_t __attribute__((neon_vector_type(4))) int16x4_t;
typedef int16_t __attribute__((neon_vector_type(8))) int16x8_t;
typedef int32_t __attribute__((neon_vector_type(2))) int32x2_t;
typedef int32_t __attribute__((neon_vector_type(4))) int32x4_t;
typedef int64_t __attribute__((neon_vector_type(1))) int64x1_t;
typedef int64_t __attribute__((neon_vector_type(2))) int64x2_t;
typedef uint8_t __attribute__((neon_vector_type(8))) uint8x8_t;
typedef uint8_t __attribute__((neon_vector_type(16))) uint8x16_t;
typedef uint16_t __attribute__((neon_vector_type(4))) uint16x4_t;
typedef uint16_t __attribute__((neon_vector_type(8))) uint16x8_t;
typedef uint32_t __attribute__((neon_vector_type(2))) uint32x2_t;
typedef uint32_t __attribute__((neon_vector_type(4))) uint32x4_t;
typedef uint64_t __attribute__((neon_vector_type(1))) uint64x1_t;
typedef uint64_t __attribute__((neon_vector_type(2))) uint64x2_t;
typedef float16_t __attribute__((neon_vector_type(4))) float16x4_t;
typedef float16_t __attribute__((neon_vector_type(8))) float16x8_t;
typedef float32_t __attribute__((neon_vector_type(2))) float32x2_t;
typedef float32_t __attribute__((neon_vector_type(4))) float32x4_t;
typedef bfloat16_t __attribute__((neon_vector_type(4))) bfloat16x4_t;
typedef bfloat16_t __attribute__((neon_vector_type(8))) bfloat16x8_t;
typedef poly8_t __attribute__((neon_polyvector_type(8))) poly8x8_t;
typedef poly8_t __attribute__((neon_polyvector_type(16))) poly8x16_t;
typedef poly16_t __attribute__((neon_polyvector_type(4))) poly16x4_t;
typedef poly16_t __attribute__((neon_polyvector_type(8))) poly16x8_t;
typedef poly64_t __attribute__((neon_polyvector_type(1))) poly64x1_t;
typedef poly64_t __attribute__((neon_polyvector_type(2))) poly64x2_t;

typedef struct int8x8x2_t { int8x8_t val[2]; } int8x8x2_t;
typedef struct int8x8x3_t { int8x8_t val[3]; } int8x8x3_t;
typedef struct int8x8x4_t { int8x8_t val[4]; } int8x8x4_t;
typedef struct int8x16x2_t { int8x16_t val[2]; } int8x16x2_t;
typedef struct int8x16x3_t { int8x16_t val[3]; } int8x16x3_t;
typedef struct int8x16x4_t { int8x16_t val[4]; } int8x16x4_t;
typedef struct int16x4x2_t { int16x4_t val[2]; } int16x4x2_t;
typedef struct int16x4x3_t { int16x4_t val[3]; } int16x4x3_t;
typedef struct int16x4x4_t { int16x4_t val[4]; } int16x4x4_t;
typedef struct int16x8x2_t { int16x8_t val[2]; } int16x8x2_t;
typedef struct int16x8x3_t { int16x8_t val[3]; } int16x8x3_t;
typedef struct int16x8x4_t { int16x8_t val[4]; } int16x8x4_t;
typedef struct int32x2x2_t { int32x2_t val[2]; } int32x2x2_t;
typedef struct int32x2x3_t { int32x2_t val[3]; } int32x2x3_t;
typedef struct int32x2x4_t { int32x2_t val[4]; } int32x2x4_t;
typedef struct int32x4x2_t { int32x4_t val[2]; } int32x4x2_t;
typedef struct int32x4x3_t { int32x4_t val[3]; } int32x4x3_t;
typedef struct int32x4x4_t { int32x4_t val[4]; } int32x4x4_t;
typedef struct int64x1x2_t { int64x1_t val[2]; } int64x1x2_t;
typedef struct int64x1x3_t { int64x1_t val[3]; } int64x1x3_t;
typedef struct int64x1x4_t { int64x1_t val[4]; } int64x1x4_t;
typedef struct int64x2x2_t { int64x2_t val[2]; } int64x2x2_t;
typedef struct int64x2x3_t { int64x2_t val[3]; } int64x2x3_t;
typedef struct int64x2x4_t { int64x2_t val[4]; } int64x2x4_t;
typedef struct uint8x8x2_t { uint8x8_t val[2]; } uint8x8x2_t;
typedef struct uint8x8x3_t { uint8x8_t val[3]; } uint8x8x3_t;
typedef struct uint8x8x4_t { uint8x8_t val[4]; } uint8x8x4_t;
typedef struct uint8x16x2_t { uint8x16_t val[2]; } uint8x16x2_t;
typedef struct uint8x16x3_t { uint8x16_t val[3]; } uint8x16x3_t;
typedef struct uint8x16x4_t { uint8x16_t val[4]; } uint8x16x4_t;
typedef struct uint16x4x2_t { uint16x4_t val[2]; } uint16x4x2_t;
typedef struct uint16x4x3_t { uint16x4_t val[3]; } uint16x4x3_t;
typedef struct uint16x4x4_t { uint16x4_t val[4]; } uint16x4x4_t;
typedef struct uint16x8x2_t { uint16x8_t val[2]; } uint16x8x2_t;
typedef struct uint16x8x3_t { uint16x8_t val[3]; } uint16x8x3_t;
typedef struct uint16x8x4_t { uint16x8_t val[4]; } uint16x8x4_t;
typedef struct uint32x2x2_t { uint32x2_t val[2]; } uint32x2x2_t;
typedef struct uint32x2x3_t { uint32x2_t val[3]; } uint32x2x3_t;
typedef struct uint32x2x4_t { uint32x2_t val[4]; } uint32x2x4_t;
typedef struct uint32x4x2_t { uint32x4_t val[2]; } uint32x4x2_t;
typedef struct uint32x4x3_t { uint32x4_t val[3]; } uint32x4x3_t;
typedef struct uint32x4x4_t { uint32x4_t val[4]; } uint32x4x4_t;
typedef struct uint64x1x2_t { uint64x1_t val[2]; } uint64x1x2_t;
typedef struct uint64x1x3_t { uint64x1_t val[3]; } uint64x1x3_t;
typedef struct uint64x1x4_t { uint64x1_t val[4]; } uint64x1x4_t;
typedef struct uint64x2x2_t { uint64x2_t val[2]; } uint64x2x2_t;
typedef struct uint64x2x3_t { uint64x2_t val[3]; } uint64x2x3_t;
typedef struct uint64x2x4_t { uint64x2_t val[4]; } uint64x2x4_t;
typedef struct float16x4x2_t { float16x4_t val[2]; } float16x4x2_t;
typedef struct float16x4x3_t { float16x4_t val[3]; } float16x4x3_t;
typedef struct float16x4x4_t { float16x4_t val[4]; } float16x4x4_t;
typedef struct float16x8x2_t { float16x8_t val[2]; } float16x8x2_t;
typedef struct float16x8x3_t { float16x8_t val[3]; } float16x8x3_t;
typedef struct float16x8x4_t { float16x8_t val[4]; } float16x8x4_t;
typedef struct float32x2x2_t { float32x2_t val[2]; } float32x2x2_t;
typedef struct float32x2x3_t { float32x2_t val[3]; } float32x2x3_t;
typedef struct float32x2x4_t { float32x2_t val[4]; } float32x2x4_t;
typedef struct float32x4x2_t { float32x4_t val[2]; } float32x4x2_t;
typedef struct float32x4x3_t { float32x4_t val[3]; } float32x4x3_t;
typedef struct float32x4x4_t { float32x4_t val[4]; } float32x4x4_t;
typedef struct bfloat16x4x2_t { bfloat16x4_t val[2]; } bfloat16x4x2_t;
typedef struct bfloat16x4x3_t { bfloat16x4_t val[3]; } bfloat16x4x3_t;
typedef struct bfloat16x4x4_t { bfloat16x4_t val[4]; } bfloat16x4x4_t;
typedef struct bfloat16x8x2_t { bfloat16x8_t val[2]; } bfloat16x8x2_t;
typedef struct bfloat16x8x3_t { bfloat16x8_t val[3]; } bfloat16x8x3_t;
typedef struct bfloat16x8x4_t { bfloat16x8_t val[4]; } bfloat16x8x4_t;
typedef struct poly8x8x2_t { poly8x8_t val[2]; } poly8x8x2_t;
typedef struct poly8x8x3_t { poly8x8_t val[3]; } poly8x8x3_t;
typedef struct poly8x8x4_t { poly8x8_t val[4]; } poly8x8x4_t;
typedef struct poly8x16x2_t { poly8x16_t val[2]; } poly8x16x2_t;
typedef struct poly8x16x3_t { poly8x16_t val[3]; } poly8x16x3_t;
typedef struct poly8x16x4_t { poly8x16_t val[4]; } poly8x16x4_t;
typedef struct poly16x4x2_t { poly16x4_t val[2]; } poly16x4x2_t;
typedef struct poly16x4x3_t { poly16x4_t val[3]; } poly16x4x3_t;
typedef struct poly16x4x4_t { poly16x4_t val[4]; } poly16x4x4_t;
typedef struct poly16x8x2_t { poly16x8_t val[2]; } poly16x8x2_t;
typedef struct poly16x8x3_t { poly16x8_t val[3]; } poly16x8x3_t;
typedef struct poly16x8x4_t { poly16x8_t val[4]; } poly16x8x4_t;
typedef struct poly64x1x2_t { poly64x1_t val[2]; } poly64x1x2_t;
typedef struct poly64x1x3_t { poly64x1_t val[3]; } poly64x1x3_t;
typedef struct poly64x1x4_t { poly64x1_t val[4]; } poly64x1x4_t;
typedef struct poly64x2x2_t { poly64x2_t val[2]; } poly64x2x2_t;
typedef struct poly64x2x3_t { poly64x2_t val[3]; } poly64x2x3_t;
typedef struct poly64x2x4_t { poly64x2_t val[4]; } poly64x2x4_t;

#ifdef __SIZEOF_INT128__
typedef float64_t __attribute__((neon_vector_type(1))) float64x1_t;
typedef float64_t __attribute__((neon_vector_type(2))) float64x2_t;
typedef mfloat8_t __attribute__((neon_vector_type(8))) mfloat8x8_t;
typedef mfloat8_t __attribute__((neon_vector_type(16))) mfloat8x16_t;

typedef struct float64x1x2_t { float64x1_t val[2]; } float64x1x2_t;
typedef struct float64x1x3_t { float64x1_t val[3]; } float64x1x3_t;
typedef struct float64x1x4_t { float64x1_t val[4]; } float64x1x4_t;
typedef struct float64x2x2_t { float64x2_t val[2]; } float64x2x2_t;
typedef struct float64x2x3_t { float64x2_t val[3]; } float64x2x3_t;
typedef struct float64x2x4_t { float64x2_t val[4]; } float64x2x4_t;
typedef struct mfloat8x8x2_t { mfloat8x8_t val[2]; } mfloat8x8x2_t;
typedef struct mfloat8x8x3_t { mfloat8x8_t val[3]; } mfloat8x8x3_t;
typedef struct mfloat8x8x4_t { mfloat8x8_t val[4]; } mfloat8x8x4_t;
typedef struct mfloat8x16x2_t { mfloat8x16_t val[2]; } mfloat8x16x2_t;
typedef struct mfloat8x16x3_t { mfloat8x16_t val[3]; } mfloat8x16x3_t;
typedef struct mfloat8x16x4_t { mfloat8x16_t val[4]; } mfloat8x16x4_t;

enum __ARM_FPM_FORMAT { __ARM_FPM_E5M2, __ARM_FPM_E4M3 };
enum __ARM_FPM_OVERFLOW { __ARM_FPM_INFNAN, __ARM_FPM_SATURATE };
#endif

#endif
