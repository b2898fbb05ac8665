// Prints the nanoseconds a step for each contender, when every step takes the last one's result.
#include <stdio.h>
#include <time.h>

typedef void Step(ELEMENT *state, const ELEMENT *factor);
Step by_mcc, by_narrow_mcc, by_clang;

enum { CONTENDERS = 3, ROUNDS = 1500, STEPS = 2000 };
static _Alignas(64) ELEMENT state[SIDE * SIDE], factor[SIDE * SIDE];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(void) {
  Step *contenders[CONTENDERS] = {by_mcc, by_narrow_mcc, by_clang};
  // A permutation keeps the state from growing or fading.
  for (int i = 0; i < SIDE; i++) factor[i * SIDE + (i + 1) % SIDE] = 1;
  double fastest[CONTENDERS] = {1e9, 1e9, 1e9};
  ELEMENT expected[SIDE * SIDE];
  for (int round = 0; round < ROUNDS; round++)
#pragma unroll // So that each call has one target.
    for (int who = 0; who < CONTENDERS; who++) {
      for (int i = 0; i < SIDE * SIDE; i++) state[i] = i;
      double start = now();
      for (int step = 0; step <= STEPS; step++) contenders[who](state, factor);
      double each = (now() - start) / STEPS;
      if (each < fastest[who]) fastest[who] = each;
      for (int i = 0; i < SIDE * SIDE; i++)
        if (who == 0) expected[i] = state[i];
        else if (state[i] != expected[i]) return fputs("the results differ\n", stderr), 1;
    }
  for (int who = 0; who < CONTENDERS; who++) printf("%.3f\n", fastest[who]);
}
