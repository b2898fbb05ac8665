// The data that the SIMD kernels work on, and their timer.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { COUNT = 2048, TAPS = 8 };
static _Alignas(64) uint8_t bytes[4 * COUNT + 64], other[4 * COUNT + 64];
static _Alignas(64) int16_t samples[COUNT + TAPS];
static _Alignas(64) float floats[COUNT + TAPS];
static _Alignas(64) union {
  uint8_t u8[4 * COUNT];
  int8_t s8[4 * COUNT];
  int16_t s16[2 * COUNT];
  uint32_t u32[COUNT];
  uint64_t u64[COUNT / 2];
  float f32[COUNT];
} out;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

// Prints the name, nanoseconds a call and a checksum.
static void measure(const char *name, void (*volatile kernel)(void)) {
  enum { CALLS = 20 };
  memset(&out, 0, sizeof out);
  double fastest = 1e18;
  for (double start = now(), end = start + 1e8; start < end; start = now()) {
    for (int call = 0; call < CALLS; call++) kernel();
    double each = (now() - start) / CALLS;
    if (each < fastest) fastest = each;
  }
  uint32_t checksum = 0;
  for (int i = 0; i < COUNT; i++) checksum = checksum * 31 + out.u32[i];
  printf("%s %.1f %x\n", name, fastest, checksum);
}
#define MEASURE(kernel) measure(#kernel, kernel)

static void fill_data(void) {
  uint32_t seed = 1;
  for (int i = 0; i < 4 * COUNT; i++) {
    seed = seed * 1664525 + 1013904223;
    bytes[i] = seed >> 24, other[i] = seed >> 16;
    if (i < COUNT + TAPS) samples[i] = seed >> 12, floats[i] = (int32_t)seed * 0x1p-31f;
  }
}
