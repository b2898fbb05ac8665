// RUN:
#include <assert.h>
#include <math.h>

int main(void) {
  volatile long double zero = 0, one = 1, undefined = NAN;
  assert(!signbit(__builtin_elementwise_maximum(-zero, zero)) && signbit(__builtin_elementwise_minimum(zero, -zero)));
  assert(__builtin_elementwise_maximum(zero, one) == 1 && __builtin_elementwise_minimum(one, zero) == 0);
  assert(isnan(__builtin_elementwise_maximum(one, undefined)) && isnan(__builtin_elementwise_minimum(undefined, one)));
#ifndef __x86_64__
  typedef long double Pair __attribute__((vector_size(2 * sizeof(long double))));
  assert(__builtin_reduce_maximum((Pair){zero, one}) == 1 && isnan(__builtin_reduce_minimum((Pair){one, undefined})));
#endif
}
