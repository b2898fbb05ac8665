// Modes change and ZA and ZT0 survive across calls, through the routines that mcc supplies.
// RUN(aarch64): -march=armv9-a+sme2
// RUN(aarch64): -march=armv8-a+sme2 -static -mbranch-protection=standard
// CPU(aarch64): max,sve-default-vector-length=16,sme-default-vector-length=64
// CPU(aarch64): max,sve-default-vector-length=32,sme-default-vector-length=256

#include <arm_sme.h>
#include <assert.h>

#define APART __attribute__((noinline))

static unsigned char buffer[256];

APART static int slices(void) __arm_streaming_compatible {
  long count;
  __asm__("rdsvl %0, #1" : "=r"(count));
  return count;
}

APART static void fill(int seed) __arm_out("za", "zt0") {
  for (int slice = 0; slice < slices(); slice++) {
    __arm_sc_memset(buffer, seed + slice, sizeof buffer);
    __asm__ volatile("ldr za[%w0, 0], [%1]" : : "Ucj"(slice), "r"(buffer) : "memory", "za");
  }
  __arm_sc_memset(buffer, ~seed, sizeof buffer);
  __asm__ volatile("ldr zt0, [%0]" : : "r"(buffer) : "memory", "zt0");
}

APART static int holds(int seed) __arm_streaming __arm_in("za", "zt0") {
  for (int slice = 0; slice < slices(); slice++) {
    __asm__ volatile("str za[%w0, 0], [%1]" : : "Ucj"(slice), "r"(buffer) : "memory");
    if (buffer[0] != (unsigned char)(seed + slice) || buffer[slices() - 1] != buffer[0]) return 0;
  }
  __asm__ volatile("str zt0, [%0]" : : "r"(buffer) : "memory");
  return buffer[63] == (unsigned char)~seed;
}

__arm_new("za", "zt0") APART static void overwrite(void) {
  fill(200);
  assert(holds(200));
}

APART static void leave_alone(void) { buffer[0]++; }

APART static void through_agnostic(void (*callee)(void)) __arm_agnostic("sme_za_state") {
  callee();
  callee();
}

__arm_new("za", "zt0") APART static void keep_state(void) {
  fill(1);
  overwrite();
  assert(holds(1));
  __arm_za_disable();
  assert(holds(1));
  through_agnostic(overwrite);
  assert(holds(1));
  through_agnostic(leave_alone);
  assert(holds(1));
}

APART static int in_either_mode(void) __arm_streaming_compatible { return __arm_in_streaming_mode(); }

// NEON would trap in streaming mode, so this must not be inlined there.
static inline __attribute__((always_inline)) int ordinary_helper(void) {
  __asm__ volatile("movi v0.16b, #0" : : : "v0");
  return in_either_mode();
}

struct block { char bytes[1000]; };

__arm_locally_streaming __attribute__((flatten)) APART static void stream(struct block *blocks) {
  assert(in_either_mode() && !ordinary_helper());
  blocks[1] = blocks[0];
}

int main(void) {
  assert(__arm_has_sme() && !in_either_mode());
  keep_state();
  through_agnostic(overwrite);
  struct block blocks[2] = {{.bytes[999] = 7}};
  stream(blocks);
  assert(blocks[1].bytes[999] == 7);
}
