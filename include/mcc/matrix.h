/* The matrix library: generic functions on matrices of any fixed shape. */

#ifndef __MCC_MATRIX_H
#define __MCC_MATRIX_H

#if !defined __STDC_VERSION__ || __STDC_VERSION__ < 199901L
#error "<mcc/matrix.h> needs -std=c99 or later"
#endif

// A program's own N or T must not change these functions, and neither must -ffast-math.
#pragma mcc hide_macros
#pragma float_control(push)
#pragma mcc precise

#define mat(element, rows, columns) __typeof__(element __attribute__((__matrix_type__(rows, columns))))
#define mat_rows __builtin_matrix_rows
#define mat_columns __builtin_matrix_columns
#define mat_transpose __builtin_matrix_transpose
#define mat_block __builtin_matrix_block
#define mat_row __builtin_matrix_row
#define mat_column __builtin_matrix_column
#define mat_load __builtin_matrix_row_major_load
#define mat_store __builtin_matrix_row_major_store
#define mat_identity(type) __builtin_matrix_identity((type)0)

// Inlined before the matrix stage runs, so that it fuses them with the expression around them.
#ifdef __OPTIMIZE__
#define __mat_inline static __inline__ __attribute__((__always_inline__))
#else
#define __mat_inline static __inline__
#endif
// Whether to unroll loops that are small by this test.
#ifdef __OPTIMIZE_SIZE__
#define __mat_unrolls(is_small) 0
#else
#define __mat_unrolls(is_small) (is_small)
#endif
#define __mat_element(m) __typeof_unqual__((m)[0][0])
#define __mat_is(type, other) __builtin_types_compatible_p(type, other)

#include <mcc/matrix/elements.h>
#include <mcc/matrix/functions.h>
#include <mcc/matrix/singular.h>
#include <mcc/matrix/lines.h>
#include <mcc/matrix/solve.h>
#include <mcc/matrix/inverse.h>
#include <mcc/matrix/eigenvalues.h>

#pragma float_control(pop)
#pragma mcc show_macros

#endif
