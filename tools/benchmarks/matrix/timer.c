// Checks that the contenders agree, and prints the nanoseconds a call of each, or "none".
#include <libxsmm.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef void Kernel(const void *a, const void *b, void *c);
__attribute__((weak)) Kernel by_mcc, by_clang, by_eigen, by_lazy_eigen;

// The extra elements keep the three from sharing cache sets.
enum { ELEMENTS = 128 * 128 + 320, CONTENDERS = 5, ROUNDS = 1500 };
static _Alignas(64) OPERAND a[ELEMENTS], b[ELEMENTS];
static _Alignas(64) RESULT c[ELEMENTS], expected[ELEMENTS];

static Kernel *by_xsmm(int m, int n, int k) {
  int flags = LIBXSMM_GEMM_FLAG_NONE, prefetch = LIBXSMM_GEMM_PREFETCH_NONE;
  if (sizeof(RESULT) == sizeof(float))
    return (Kernel *)libxsmm_smmdispatch(m, n, k, &m, &k, &m, &(float){1}, &(float){0}, &flags, &prefetch);
  return (Kernel *)libxsmm_dmmdispatch(m, n, k, &m, &k, &m, &(double){1}, &(double){0}, &flags, &prefetch);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

// Small integers make every sum exact, in whatever order it is added.
static int agree(Kernel **contenders) {
  for (int i = 0; i < ELEMENTS; i++) a[i] = i * 7 % 11 - 5, b[i] = i * 5 % 13 - 6;
  for (int who = 0; who < CONTENDERS; who++) {
    if (!contenders[who]) continue;
    for (int i = 0; i < ELEMENTS; i++) c[i] = i % 3;
    contenders[who](a, b, c);
    if (who == 0) memcpy(expected, c, sizeof c);
    for (int i = 0; i < ELEMENTS; i++)
      if (c[i] != expected[i]) return 0;
  }
  return 1;
}

int main(void) {
  Kernel *contenders[CONTENDERS] = {by_mcc, by_clang, by_eigen, by_lazy_eigen, HAS_XSMM ? by_xsmm(SIZES) : 0};
  if (!agree(contenders)) return fputs("the results differ\n", stderr), 1;

  // They take turns in samples of about 20 microseconds, and the fastest sample counts.
  double fastest[CONTENDERS] = {1e9, 1e9, 1e9, 1e9, 1e9};
  for (int round = 0; round < ROUNDS; round++)
#pragma unroll // So that each call has one target.
    for (int who = 0; who < CONTENDERS; who++) {
      Kernel *kernel = contenders[who];
      if (!kernel) continue;
      long calls = 1 + 2e4 / fastest[who];
      kernel(a, b, c);
      double start = now();
      for (long call = 0; call < calls; call++) kernel(a, b, c);
      double each = (now() - start) / calls;
      if (each < fastest[who]) fastest[who] = each;
    }
  for (int who = 0; who < CONTENDERS; who++) printf(contenders[who] ? "%.3f\n" : "none\n", fastest[who]);
}
