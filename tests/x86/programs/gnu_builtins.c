// ORACLE(x86_64): -march=x86-64-v3
// GCC's builtins for x86 need no header.

#include <stdio.h>

typedef char bytes __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

int main(void) {
  bytes text = {'m', 'c', 'c', -1}, places = {3, 0, -1, 1};
  printf("%x\n", __builtin_ia32_pmovmskb128(__builtin_ia32_pshufb128(text, places)));
  floats a = {4, -9, 16, 0}, b = {1, 2, 25, -1};
  printf("%x %g\n", __builtin_ia32_movmskps(__builtin_ia32_minps(a, b)), __builtin_ia32_maxps(a, b)[2]);
  printf("%x %llx\n", __builtin_ia32_crc32qi(1, 2), (unsigned long long)__builtin_ia32_crc32di(3, 4));
  printf("%x %x\n", __builtin_ia32_pdep_si(5, 0xF0), __builtin_ia32_pext_si(0x50, 0xF0));
  unsigned long long sum;
  int carry = __builtin_ia32_addcarryx_u64(1, -1ULL, 5, &sum);
  printf("%d %llu %d\n", carry, sum, (int)(__builtin_ia32_xgetbv(0) & 3));
  __builtin_ia32_pause();
  return __builtin_ia32_rdtsc() == 0;
}
