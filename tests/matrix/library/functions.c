// exp, log and tanh are within 2 ULP of the C library's long double results. `-DSTEP=1` tries every float.
// RUN: -DT=float
// RUN(x86_64 aarch64): -DT=double
// RUN(x86_64): -DT=float -march=native -ffp-contract=fast
// RUN(x86_64): -DT=double -march=native -ffp-contract=fast
#include <math.h>
#include <mcc/matrix.h>
#include <stdio.h>

#ifndef STEP
#define STEP 400009
#endif
enum { COUNT = 80 };
typedef __typeof__(_Generic((T)0, float: 0.0, double: 0.0L)) Wide;

static void apply(T results[3][COUNT], const T *arguments) {
  const auto m = mat_load(arguments, 1, COUNT);
  mat_store(mat_exp(m), results[0]), mat_store(mat_log(m), results[1]), mat_store(mat_tanh(m), results[2]);
}

static double error_of(T got, Wide exact) {
  if (isnan(exact)) return isnan(got) ? 0 : INFINITY;
  if (got == (T)exact && !signbit(got) == !signbit(exact) && (isinf(got) || exact == 0)) return 0;
  if (!isfinite(got) || !signbit(got) != !signbit(exact)) return INFINITY;
  const int lowest = sizeof(T) == 4 ? -126 : -1022, exponent = ilogbl(exact);
  return ldexpl(fabsl(got - exact), (sizeof(T) == 4 ? 23 : 52) - (exponent < lowest ? lowest : exponent));
}

static double worst[3];

static void check(const T *arguments) {
  T results[3][COUNT];
  apply(results, arguments);
  for (int i = 0; i < COUNT; i++) {
    const Wide x = arguments[i];
    const Wide exact[] = {sizeof(T) == 4 ? exp(x) : expl(x), sizeof(T) == 4 ? log(x) : logl(x), sizeof(T) == 4 ? tanh(x) : tanhl(x)};
    for (int f = 0; f < 3; f++) {
      // Most results are the nearest number, and need no closer look.
      if (results[f][i] == (T)exact[f] && exact[f] != 0) continue;
      worst[f] = fmax(worst[f], error_of(results[f][i], exact[f]));
    }
  }
}

int main(int argc, char **argv) {
  T arguments[COUNT] = {0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 0.625, 88.72283, 88.72284, -103.97, -104,
                        709.782712893384, 709.79, -745.13, -745.14, (T)0x1p-1074, (T)0x1p-1030, (T)0x1.fffffffffffffp1023};
  check(arguments);
  for (unsigned long long bits = 0; bits < 1ULL << 32;) {
    for (int i = 0; i < COUNT; i++, bits += STEP) {
      const float x = __builtin_bit_cast(float, (unsigned)bits);
      // A double gets further random bits, and every other one a far larger or smaller exponent.
      const double more = x * (1 + bits * 2654435761 % 1000003 * 0x1p-43);
      arguments[i] = sizeof(T) == 4 ? x : i % 2 ? more : pow(more, 7);
    }
    check(arguments);
  }
  const _Bool fails = worst[0] > 2 || worst[1] > 2 || worst[2] > 2;
  if (fails || argc > 1) printf("exp %.3f, log %.3f, tanh %.3f ULP\n", worst[0], worst[1], worst[2]);
  return fails;
}
