// A large matrix that is set before `setjmp` keeps its value, though nothing after the call reads it.
// RUN:
#include <setjmp.h>

typedef int Large __attribute__((matrix_type(9, 9)));
jmp_buf back;
Large a, b;

__attribute__((noinline)) int first_of_product(void) {
  Large product = a * b;
  if (setjmp(back)) {
    b = product;
    return b[0][0];
  }
  Large square = a * a;
  a = square * square;
  longjmp(back, 1);
}

int main(void) {
  a = (Large)2, b = (Large)1;
  return first_of_product() != 18;
}
