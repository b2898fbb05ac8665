#define MATRIX(name, element, rows, columns) typedef element name __attribute__((matrix_type(rows, columns)))
#define transpose __builtin_matrix_transpose

MATRIX(f2x2, float, 2, 2);
MATRIX(f3x3, float, 3, 3);
MATRIX(f4x4, float, 4, 4);
MATRIX(d4x2, double, 4, 2);
MATRIX(d2x4, double, 2, 4);
MATRIX(f32x32, float, 32, 32);
