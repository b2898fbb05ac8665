// ORACLE: -w
// The builtins that sema reduces to other operations, on values known only at run time.
#include <stdio.h>

#define SHOW(x) printf("%s = %lld\n", #x, (long long)(x))

typedef int quad __attribute__((ext_vector_type(4)));

int main(void) {
  volatile int zero = 0, minus = -40;
  volatile double nan = __builtin_nan(""), tiny = 1e-310;
  SHOW(__builtin_ffs(zero)); SHOW(__builtin_ffsll(minus)); SHOW(__builtin_clrsb(zero));
  SHOW(__builtin_clrsbll(minus)); SHOW(__builtin_parity(minus)); SHOW(__builtin_ctzg(zero + 0u, 7));
  SHOW(__builtin_rotateleft8(minus, 3)); SHOW(__builtin_align_up(minus + 100, 16));
  SHOW(__builtin_isunordered(nan, 1.0)); SHOW(__builtin_islessgreater(tiny, 1.0));
  SHOW(__builtin_fpclassify(0, 1, 2, 3, 4, tiny)); SHOW(__builtin_isinf_sign(-1 / tiny));
  SHOW(__builtin_bit_cast(long long, (struct { int a, b; }){1, minus}));

  unsigned carry;
  SHOW(__builtin_addc(minus, 39, 1, &carry)); SHOW(carry);
  SHOW(__builtin_subc(zero, 0, 1, &carry)); SHOW(carry);

  int cell = 5, expected = 4, other = 9, cells[4], *plain = cells;
  _Atomic(int *) scaled = cells;
  SHOW(__atomic_nand_fetch(&cell, 6, __ATOMIC_RELAXED)); SHOW(__atomic_max_fetch(&cell, 3, 5));
  SHOW(__atomic_compare_exchange(&cell, &expected, &other, 0, 5, 5)); SHOW(expected);
  SHOW(__sync_val_compare_and_swap(&cell, 3, 8)); SHOW(__sync_sub_and_fetch(&cell, 1));
  SHOW((__atomic_exchange(&cell, &other, &expected, 5), expected));
  SHOW(__atomic_add_fetch(&plain, 8, 5) - cells);
  SHOW((__c11_atomic_fetch_add(&scaled, 2, 5), scaled - cells));

  quad v = {1, 2, minus, 4};
  v.wx = v.lo * 10;
  v.hi.x += 1;
  v = v > 5 ? v : 0;
  SHOW(v.x); SHOW(v.s1); SHOW(v.b); SHOW(v.odd.y); SHOW(__builtin_reduce_add(v));
  SHOW(__builtin_elementwise_max(v, (quad)15).w);
}
