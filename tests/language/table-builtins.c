// The builtins that rows define give clang's results, folded and at run time.
// ORACLE:
#include <stdio.h>

typedef float floats __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((ext_vector_type(4)));

#if __has_builtin(__builtin_bswap016) || __has_builtin(__builtin_ffss) || __has_builtin(__builtin_popcountb)
#error "these only look like builtins"
#endif
#if __has_builtin(__c11_atomic_add_fetch) || __has_builtin(__sync_min_and_fetch) || __has_builtin(__sync_synchronize_4)
#error "and so do these"
#endif

#define SHOW(call) printf("%s %llx\n", #call, (unsigned long long)(call))
#define BOTH(name, type, value) do { \
    enum { folded = __builtin_##name((type)(value)) & 0xFFFF }; \
    volatile type hidden = (type)(value); \
    printf("%s %x %llx\n", #name, folded, (unsigned long long)__builtin_##name(hidden)); \
  } while (0)
#define E(name) __builtin_elementwise_##name

int main(void) {
  BOTH(clzs, unsigned short, 0x70); BOTH(ctzl, unsigned long, 0x700); BOTH(clzll, unsigned long long, 5);
  BOTH(popcountl, unsigned long, -3); BOTH(parity, unsigned, 7); BOTH(ffsll, long long, 1LL << 40);
  BOTH(ffs, int, 0); BOTH(clrsb, int, -1); BOTH(clrsbl, long, 9); BOTH(clzg, unsigned char, 3);
  BOTH(bswap16, unsigned short, 0x1234); BOTH(bswap64, unsigned long long, 0x123456789ABCDEF);
  BOTH(bitreverse8, unsigned char, 0x13); BOTH(popcountg, unsigned long long, -2);
  SHOW(__builtin_ctzg(0u, 77)); SHOW(__builtin_rotateleft8(0x81, 9)); SHOW(__builtin_rotateright64(3, 1));

  long long product;
  unsigned char carry;
  SHOW(__builtin_smulll_overflow(1LL << 32, -(1LL << 31), &product)); SHOW(product);
  SHOW(__builtin_addcb(200, 55, 1, &carry)); SHOW(carry);
  SHOW(__builtin_subcb(5, 4, 1, &carry)); SHOW(carry);

  volatile floats x = {0.5f, -2, 7, 1}, two = {2, 2, 2, 2};
  volatile ints n = {3, -1, 0, 1 << 30};
  printf("%.4f %.4f %.4f %g\n", E(asin)(x)[0], E(atan2)(x, two)[1], E(tanh)(x)[3], E(exp10)(two)[0]);
  printf("%g %g %g %g\n", E(fmod)(x, two)[2], E(ldexp)(x, n)[0], E(maximumnum)(x, two)[1], E(abs)(x[1]));
  printf("%g %g %d\n", __builtin_reduce_max(x), __builtin_reduce_minimum(x), __builtin_reduce_xor(n));
  printf("%d %d %d\n", E(add_sat)(n, n)[3], E(clzg)(n, n)[2], E(sub_sat)((bytes)3, (bytes)5).y);
}
