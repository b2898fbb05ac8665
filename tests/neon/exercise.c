/* Feeds each wrapper that oracle.rs writes the same edge and random values on every platform.

   exercise exact|flush         prints a hash of each wrapper's results
   exercise exact|flush LABEL   prints each trial of one wrapper

   With "flush", AArch64 flushes subnormals to zero, as AArch32's vector unit does. Otherwise
   floating-point wrappers also run in each directed rounding mode. */
#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "samples.h"

enum { SLOT = 128, RESULT = 64, MOST_ARGUMENTS = 5, TRIALS = 200, DIRECTED_TRIALS = 150 };

/* `elements` has a code for the result, and then one for each argument. */
extern const struct call {
  const char *label, *elements;
  void (*run)(char *out, char *in);
} calls[];

static struct element {
  char code;
  char samples[MOST_ARGUMENTS][TRIALS][SLOT];
} elements[8];

static struct element *element_for(char code) {
  struct element *element = elements;
  while (element->code != code) element++;
  return element;
}

static void prepare_elements(void) {
  for (int i = 0; i < 8; i++) {
    struct element *e = &elements[i];
    e->code = CODES[i];
    struct format format = format_of(e->code);
    for (size_t offset = 0; offset < sizeof e->samples; offset += format.bits / 8) {
      uint64_t sample = sample_of(format);
      memcpy((char *)e->samples + offset, &sample, format.bits / 8);
    }
  }
}

static void print_slot(const char *title, const char *slot) {
  printf("%s", title);
  for (int i = 0; i < 80; i++) printf(i % 8 ? "%02x" : " %02x", (unsigned char)slot[i]);
  printf("\n");
}

/* AArch32's vector unit always rounds to nearest. */
static int follows_mode;

static int rounding_mode(int trial) {
  static const int directed[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  return follows_mode && trial >= TRIALS ? directed[(trial - TRIALS) * 3 / DIRECTED_TRIALS] : FE_TONEAREST;
}

/* The arguments count as results too, since a store changes them. */
static uint64_t exercise(const struct call *call, int is_verbose) {
  static _Alignas(64) uint64_t memory[1 + MOST_ARGUMENTS][SLOT / 8];
  char *out = (char *)memory[0], *in = (char *)memory[1];
  int count = strlen(call->elements) - 1;
  uint64_t hash = 1;
  int trials = TRIALS + (strpbrk(call->elements, "HBSD") ? DIRECTED_TRIALS : 0);
  for (int trial = 0; trial < trials; trial++) {
    if (trial == 0 || trial >= TRIALS) fesetround(rounding_mode(trial));
    memset(out, 0, SLOT);
    for (int i = 0; i < count; i++)
      memcpy(in + i * SLOT, element_for(call->elements[1 + i])->samples[i][trial % TRIALS], SLOT);
#ifdef __arm__
    /* __sel reads the flags that this sets. */
    __asm__ volatile("usub8 ip, %0, %1" : : "r"((uint32_t)mix(trial)), "r"(0x80808080) : "ip", "cc");
#endif
    call->run(out, in);
    make_nans_equal(out, RESULT, format_of(call->elements[0]));
    for (int word = 0; word < SLOT / 8; word++) hash = mix(hash + memory[0][word] + 3 * memory[1][word]);
    for (int i = 0; is_verbose && i < count; i++) print_slot("argument", in + i * SLOT);
    if (is_verbose) printf("trial %d\n", trial), print_slot("result  ", out), printf("\n");
  }
  return hash;
}

static sigjmp_buf after_fault;
static void on_fault(int number) { siglongjmp(after_fault, number); }

int main(int argc, char **argv) {
#ifdef __aarch64__
  if (!strcmp(argv[1], "flush")) __asm__ volatile("msr fpcr, %0" : : "r"(1ul << 24));
#endif
#ifndef __arm__
  follows_mode = !strcmp(argv[1], "exact");
#endif
  prepare_elements();
  signal(SIGILL, on_fault), signal(SIGSEGV, on_fault), signal(SIGBUS, on_fault);
  for (const struct call *volatile call = calls; call->label; call++) {
    if (argc > 2 && strcmp(argv[2], call->label)) continue;
    switch (sigsetjmp(after_fault, 1)) {
    case 0: printf("%s %llx\n", call->label, (unsigned long long)exercise(call, argc > 2)); break;
    case SIGILL: printf("%s illegal\n", call->label); break;
    default: printf("%s fault\n", call->label);
    }
  }
}
