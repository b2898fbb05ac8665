/* Edge and random values of each element type, the same on every platform. */
#include <stdint.h>
#include <string.h>

/* Integers of 8 to 64 bits, then half, bfloat, float and double. An integer has no fraction bits. */
static const char CODES[] = "bhsdHBSD";
struct format {
  int bits, fraction;
};

static struct format format_of(char code) {
  static const struct format formats[] = {{8}, {16}, {32}, {64}, {16, 10}, {16, 7}, {32, 23}, {64, 52}};
  return formats[strchr(CODES, code) - CODES];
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

static uint64_t sample_of(struct format format) {
  return format.fraction ? float_sample(format.bits, format.fraction) : integer_sample(format.bits);
}

/* Which NaN an operation returns depends on the order in which LLVM passes its operands. */
static void make_nans_equal(char *result, int size, struct format format) {
  uint64_t any_nan = ~0ull >> (65 - format.bits), infinity = any_nan >> format.fraction << format.fraction;
  for (int offset = 0; format.fraction && offset < size; offset += format.bits / 8) {
    uint64_t value = 0;
    memcpy(&value, result + offset, format.bits / 8);
    if ((value & any_nan) > infinity) memcpy(result + offset, &any_nan, format.bits / 8);
  }
}
