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

enum { SLOT = 128, RESULT = 64, MOST_ARGUMENTS = 5, TRIALS = 200, DIRECTED_TRIALS = 150 };

/* `elements` has a code for the result, and then one for each argument. */
extern const struct call {
  const char *label, *elements;
  void (*run)(char *out, char *in);
} calls[];

/* An integer has no fraction bits. */
static struct element {
  char code;
  int bits, fraction;
  char samples[MOST_ARGUMENTS][TRIALS][SLOT];
} elements[8];

static struct element *element_for(char code) {
  struct element *element = elements;
  while (element->code != code) element++;
  return element;
}

static uint64_t mix(uint64_t x) {
  x = (x ^ x >> 32) * 0xd6e8feb86659fd93;
  return x ^ x >> 32;
}

static uint64_t random_bits(void) {
  static uint64_t counter;
  return mix(mix(counter += 0x9e3779b97f4a7c15));
}

static uint64_t below(uint64_t limit) { return random_bits() % limit; }

/* Limits, powers of two and their neighbours, shift counts, table indices, or any bits. */
static uint64_t integer_sample(int bits) {
  uint64_t power = 1ull << (below(2) ? bits - 1 : below(bits)), neighbour = below(3) - 1;
  uint64_t choices[] = {neighbour, power + neighbour, neighbour - power, below(2 * bits + 5) - bits - 2,
                        below(70), random_bits(), random_bits()};
  return choices[below(sizeof choices / sizeof *choices)];
}

/* Zeros, subnormals, infinities, NaNs, ties, the limits of integer types, or ordinary numbers. */
static uint64_t float_sample(int bits, int fraction_bits) {
  uint64_t top = (1ull << (bits - 1 - fraction_bits)) - 1, one = top / 2;
  uint64_t full = (1ull << fraction_bits) - 1, any = random_bits() & full;
  uint64_t integer_limit = one + (16u << below(3));
  integer_limit -= below(2);
  uint64_t exponents[] = {0, 1, top, top - 1, integer_limit, below(top), one - 1, one, one + below(4),
                          one - 6 + below(12)};
  uint64_t fractions[] = {0, 0, 1, full, any & ~(full >> 2), any, any};
  uint64_t sign = below(2), exponent = exponents[below(10)] & top;
  return sign << (bits - 1) | exponent << fraction_bits | fractions[below(7)];
}

static void prepare_elements(void) {
  static const int bits[] = {8, 16, 32, 64, 16, 16, 32, 64}, fractions[] = {0, 0, 0, 0, 10, 7, 23, 52};
  for (int i = 0; i < 8; i++) {
    struct element *e = &elements[i];
    e->code = "bhsdHBSD"[i], e->bits = bits[i], e->fraction = fractions[i];
    for (size_t offset = 0; offset < sizeof e->samples; offset += e->bits / 8) {
      uint64_t sample = e->fraction ? float_sample(e->bits, e->fraction) : integer_sample(e->bits);
      memcpy((char *)e->samples + offset, &sample, e->bits / 8);
    }
  }
}

/* Which NaN an operation returns depends on the order in which LLVM passes its operands. */
static void make_nans_equal(char *result, const struct element *e) {
  uint64_t any_nan = ~0ull >> (65 - e->bits), infinity = any_nan >> e->fraction << e->fraction;
  for (int offset = 0; e->fraction && offset < RESULT; offset += e->bits / 8) {
    uint64_t value = 0;
    memcpy(&value, result + offset, e->bits / 8);
    if ((value & any_nan) > infinity) memcpy(result + offset, &any_nan, e->bits / 8);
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
    make_nans_equal(out, element_for(call->elements[0]));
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
