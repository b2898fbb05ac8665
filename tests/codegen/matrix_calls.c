// Matrix operations before lowering. Under the row-major layout, shapes and operands are swapped.
// GOLDEN(columns): -emit-llvm -fno-lower-matrix
// GOLDEN(rows): -emit-llvm -fno-lower-matrix -fmatrix-memory-layout=row-major
typedef float m2x3 __attribute__((matrix_type(2, 3)));
typedef float m3x4 __attribute__((matrix_type(3, 4)));
typedef float m2x4 __attribute__((matrix_type(2, 4)));

m2x4 product(m2x3 a, m3x4 b) { return a * b; }

void set(m2x3 *a, long row, long column) { (*a)[row][column] = 1; }

m2x3 load(const float *cells) { return __builtin_matrix_column_major_load(cells, 2, 3, 8); }
