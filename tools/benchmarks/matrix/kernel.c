// One kernel with matrix types. kernels.rs defines the macros.
typedef OPERAND Left __attribute__((matrix_type(A_SHAPE)));
typedef OPERAND Right __attribute__((matrix_type(B_SHAPE)));
typedef RESULT Result __attribute__((matrix_type(C_SHAPE)));
typedef RESULT WideLeft __attribute__((matrix_type(A_SHAPE)));
typedef RESULT WideRight __attribute__((matrix_type(B_SHAPE)));

#define A (*a)
#define B (*b)
#define C (*c)
#define WIDE_A ((WideLeft)A)
#define WIDE_B ((WideRight)B)
#define TIMES(x, y) ((x) * (y))
#define TRANSPOSE(x) __builtin_matrix_transpose(x)

void KERNEL(const Left *restrict a, const Right *restrict b, Result *restrict c) { C = EXPRESSION; }
