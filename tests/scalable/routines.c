// The streaming-compatible routines, also on machines without SME.
// RUN(aarch64):
// CPU(aarch64): max
// CPU(aarch64): cortex-a72
// CPU(aarch64): a64fx

#include <arm_sme.h>
#include <assert.h>
#include <string.h>
#include <sys/auxv.h>

enum { SIZE = 80, HAS_SVE = 1 << 22, HAS_SME = 1 << 23 };

unsigned long __arm_get_current_vg(void) __arm_streaming_compatible;

static unsigned char own[SIZE], expected[SIZE], source[SIZE];

static void reset(void) {
  for (int i = 0; i < SIZE; i++) own[i] = expected[i] = i, source[i] = 255 - i;
}

__attribute__((noinline)) static void agnostic(void) __arm_agnostic("sme_za_state") { reset(); }

int main(void) {
  assert(__arm_has_sme() == !!(getauxval(AT_HWCAP2) & HAS_SME));
  assert(__arm_get_current_vg() == (getauxval(AT_HWCAP) & HAS_SVE ? 8 : 0));
  assert(!__arm_in_streaming_mode());
  __arm_za_disable();
  agnostic();
  for (int size = 0; size <= 40; size++) {
    for (int to = 0; to < 40; to++) {
      reset();
      assert(__arm_sc_memmove(own + to, own + 20, size) == own + to);
      memmove(expected + to, expected + 20, size);
      assert(!memcmp(own, expected, SIZE));
      assert(__arm_sc_memcpy(own + to, source + 1, size) == own + to);
      memcpy(expected + to, source + 1, size);
      assert(!memcmp(own, expected, SIZE));
      assert(__arm_sc_memset(own + to, 0x1a5, size) == own + to);
      memset(expected + to, 0x1a5, size);
      assert(!memcmp(own, expected, SIZE));
      assert(__arm_sc_memchr(source, -to, size) == memchr(source, -to, size));
    }
  }
}
