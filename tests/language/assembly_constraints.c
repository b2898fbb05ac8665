// RUN:
#include <stdint.h>

#ifdef __x86_64__
#define SIMD "x"
#else
#define SIMD "w"
#endif

typedef float floats __attribute__((vector_size(16)));
struct large { long parts[9]; };

#define KEEPS_LANES(constraint)                         \
  do {                                                  \
    floats v = {11, 22, 33, 44};                        \
    __asm__ volatile("" : constraint(v));               \
    if (v[0] != 11 || v[3] != 44) return __LINE__;      \
  } while (0)

int main(void) {
  KEEPS_LANES("+g," SIMD);
  KEEPS_LANES("+r," SIMD);
  KEEPS_LANES("+r" SIMD);
  KEEPS_LANES("+r,m");
  KEEPS_LANES("+g");
  KEEPS_LANES("+X");

  struct large large = {{[8] = 5}};
  long double wide = 1.5;
  double real = 2.5;
  int number = 7, unset;
  __asm__ volatile("" : "+r,m"(large), "+X,X"(wide));
  __asm__ volatile("" : "+X"(number), "+X"(real), "=X"(unset) : "X"(large), "X"(3));
  if (large.parts[8] != 5 || wide != 1.5 || real != 2.5 || number != 7) return __LINE__;

  int8_t byte = -3, copy;
  uint16_t half = 60000;
  __asm__ volatile("" : "+" SIMD(byte), "+" SIMD(half));
  __asm__ volatile("" : "=" SIMD(copy) : "0"(byte), SIMD(byte));
  if (copy != -3 || half != 60000) return __LINE__;

  // Without the clobber, the result could be in the register that is overwritten.
#ifdef __x86_64__
  __asm__("movl $42, %0; xorl %%eax, %%eax" : "=r"(number) : : "0");
#elif defined __aarch64__
  __asm__("mov %w0, 42; mov w8, 0; mov w0, 0" : "=r"(number) : : "0", "8");
#else
  __asm__("mov %0, #42; mov r0, #0" : "=r"(number) : : "0");
#endif
  return number != 42;
}
