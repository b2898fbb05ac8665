// ERRORS: -fsyntax-only -ferror-limit=0
typedef float m2x3 __attribute__((matrix_type(2, 3)));
typedef float m3x2 __attribute__((matrix_type(3, 2)));
typedef int i2x3 __attribute__((matrix_type(2, 3)));
typedef float empty __attribute__((matrix_type(0, 3)));
typedef float vast __attribute__((matrix_type(257, 256)));
typedef void *pointers __attribute__((matrix_type(2, 2)));

m2x3 too_wide = {{1, 2, 3, 4}};

void misuse(m2x3 a, m3x2 b, i2x3 i, float *p, const float *fixed) {
  a * a;
  a + b;
  a - i;
  a = b;
  a = i;
  a = 1;
  a && a;
  1 / a;
  a[2][0] = a[0][3];
  a[1];
  if (a) a++;
  __builtin_matrix_column_major_load(p, 2, 3, 1);
  __builtin_matrix_row_major_store(a, p, 2);
  __builtin_matrix_column_major_store(a, fixed);
  __builtin_matrix_block(a, 1, 0, 2, 2);
}
