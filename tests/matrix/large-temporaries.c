// RUN:
// Temporaries share their memory, so many statements on large matrices fit in an ordinary stack.
typedef double matrix __attribute__((matrix_type(256, 256)));

static matrix sum, one;

__attribute__((noinline)) static matrix plus(matrix a, matrix b) { return a + b; }

#define TWICE(statement) statement; statement

int main(void) {
  one[9][200] = 1;
  TWICE(TWICE(TWICE(TWICE(sum = plus(sum, one)))));
  sum = plus(plus(plus(plus(plus(plus(sum, one), one), one), one), one), one);
  return sum[9][200] != 22;
}
