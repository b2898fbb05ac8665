/* Feeds each wrapper that oracle.rs writes the same edge and random values on every platform,
   and prints a hash of its results and of the memory that it may have stored to. */
#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "../neon/samples.h"
#include "wrapper.h"

enum { TRIALS = 90 };
static const int MODES[] = {FE_TONEAREST, FE_TONEAREST, FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

/* `elements` has a code for the result, and then one for each argument. A predicate's is 'p'. */
extern const struct call calls[];

static void fill(char *slot, char code) {
  struct format format = format_of(code == 'p' ? 'b' : code);
  int pattern = below(4), edge = below(BYTES + 1);
  for (int at = 0; at < SLOT; at += format.bits / 8) {
    uint64_t sample = sample_of(format);
    if (code == 'p') sample = pattern == 0 || (pattern == 1 ? at < edge : pattern == 2 ? at >= edge : below(2));
    memcpy(slot + at, &sample, format.bits / 8);
  }
}

static uint64_t hashed(uint64_t hash, const void *bytes, int size) {
  for (int word = 0; word < size / 8; word++) hash = mix(hash + ((const uint64_t *)bytes)[word]);
  return hash;
}

static uint64_t exercise(const struct call *call) {
  static _Alignas(256) char out[SLOT], in[MOST_ARGUMENTS * SLOT];
  uint64_t hash = 1;
  for (int word = 0; word < PAGE_SIZE / 8; word++) ((uint64_t *)PAGE)[word] = random_bits();
  for (int trial = 0; trial < TRIALS; trial++) {
    fesetround(MODES[trial % 6]);
    memset(out, 0, SLOT);
    for (int i = 1; call->elements[i]; i++) fill(in + (i - 1) * SLOT, call->elements[i]);
    call->run(out, in);
    if (call->elements[0] != 'p') make_nans_equal(out, SLOT, format_of(call->elements[0]));
    hash = hashed(hash, out, SLOT);
  }
  return hashed(hash, (void *)PAGE, PAGE_SIZE);
}

static sigjmp_buf after_trap;
static void on_trap(int number) { siglongjmp(after_trap, number); }

int main(void) {
  if (mmap((void *)PAGE, PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
    return 1;
  signal(SIGILL, on_trap), signal(SIGTRAP, on_trap);
  for (const struct call *volatile call = calls; call->label; call++) {
    if (sigsetjmp(after_trap, 1)) printf("%s illegal\n", call->label);
    else printf("%s %llx\n", call->label, (unsigned long long)exercise(call));
  }
}
