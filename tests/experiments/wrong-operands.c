// ERRORS: -fsyntax-only -Wall --builtins operators.tbl

typedef int M __attribute__((matrix_type(2, 3)));
typedef float F __attribute__((matrix_type(2, 3)));

void f(M m, F other, int a, const int fixed, float x) {
  m .* other;
  x ^^ a;
  other == other;
  a >>> a;
  fixed +|= 1;
  a +| 1;
  a + | 1;
  a <>= 1;
  a = @ a;
}
