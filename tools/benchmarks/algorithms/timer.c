// Checks that mcc and Eigen agree, and prints each kernel with the nanoseconds a call of both.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "list.h"

// Several problems take turns, so that the pivots differ from call to call.
enum { PROBLEMS = 8, ROOM = 2048 + 16, ROUNDS = 400 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

#define TIME(contender, fastest)                                                            \
  {                                                                                         \
    const int calls = PROBLEMS * (1 + 2e3 / fastest);                                       \
    const double start = now();                                                             \
    for (unsigned call = 0; call < calls; call++)                                           \
      contender(results[0], square[call % PROBLEMS], spd[call % PROBLEMS], data[call % PROBLEMS]); \
    fastest = fmin(fastest, (now() - start) / calls);                                       \
  }

#define MEASURE(name, T, n, rows, columns)                                                  \
  {                                                                                         \
    SIGNATURE(mcc_##name, T);                                                               \
    SIGNATURE(eigen_##name, T);                                                             \
    static _Alignas(64) T square[PROBLEMS][ROOM], spd[PROBLEMS][ROOM], data[PROBLEMS][ROOM], results[2][ROOM]; \
    for (int p = 0; p < PROBLEMS; p++) {                                                    \
      for (int i = 0; i < ROOM; i++) square[p][i] = 2 * drand48() - 1, data[p][i] = 2 * drand48() - 1; \
      for (int i = 0; i < n; i++) {                                                         \
        for (int j = 0; j < i; j++) spd[p][i * n + j] = spd[p][j * n + i] = 2 * drand48() - 1; \
        spd[p][i * n + i] = square[p][i * n + (i + p) % n] = n + drand48();                 \
      }                                                                                     \
      mcc_##name(results[0], square[p], spd[p], data[p]);                                   \
      eigen_##name(results[1], square[p], spd[p], data[p]);                                 \
      double size = 0, error = 0;                                                           \
      for (int i = 0; i < rows * columns; i++) size += fabs(results[1][i]), error += fabs(results[0][i] - results[1][i]); \
      if (!(error <= size * (sizeof(T) == 4 ? 1e-5 : 1e-13))) return fputs(#name ": the results differ\n", stderr), 1; \
    }                                                                                       \
    double ours = 1e9, theirs = 1e9;                                                        \
    for (int round = 0; round < ROUNDS; round++) {                                          \
      TIME(mcc_##name, ours)                                                                \
      TIME(eigen_##name, theirs)                                                            \
    }                                                                                       \
    printf("%s %s %.2f %.2f\n", #name, #T, ours, theirs);                                   \
  }

int main(void) { KERNELS(MEASURE) }
