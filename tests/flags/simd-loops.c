// RUN: -fopenmp-simd
// What the turns of a SIMD loop have to themselves, or add to, is not shared among the lanes.
int global, numbers[64], results[64];

__attribute__((noinline)) void run(int *from, int *to, int count) {
#pragma omp simd reduction(+ : global)
  for (int i = 0; i < count; i++) {
    int own[4] = {0};
    own[from[i] & 3] = from[i];
    to[i] = own[i & 3];
    global += from[i];
  }
}

int main(void) {
  int faults = 0;
  for (int i = 0; i < 64; i++) numbers[i] = i;
  run(numbers, results, 64);
  for (int i = 0; i < 64; i++) faults += results[i] != i;
  return faults != 0 || global != 63 * 32;
}
