// Part of <mcc/matrix.h>: decides whether a matrix is exactly singular.
//
// Rounding seldom leaves such a matrix a pivot of just 0, so a solver that meets a small one asks
// here. Each element is an integer times a power of two, and modulo a prime the elimination is
// exact. Full rank modulo one prime proves full rank. A matrix that loses rank modulo all three
// is taken to be singular, which is wrong only if their product divides its determinant.

// Whether a pivot that has kept this `share` of its column's size might be a rounding error. Such an
// error grows as the smallest of the earlier shares shrinks, which `least` keeps track of.
__mat_inline _Bool __mat_is_doubtful(auto share, auto *least, int rows) {
  const auto product = share * *least;
  *least = share < *least ? share : *least;
  return !(product > __mat_epsilon(__typeof__(share)) * rows * (sizeof share == 4 ? 16 : 4096));
}

// A finite `x`, times a power of two that is the same for all. `powers` holds those of 2^32.
static __inline__ unsigned __mat_residue(auto x, const unsigned *powers, unsigned prime) {
  const auto unit = 1ULL << __mat_fraction_bits(x);
  const auto bits = __builtin_bit_cast(__mat_bits(__typeof__(x)), __builtin_elementwise_abs(x));
  const unsigned exponent = bits / unit;
  const auto integer = exponent ? bits % unit + unit : bits * 2;
  const unsigned residue = (integer % prime << exponent % 32) % prime * powers[exponent / 32] % prime;
  return x < 0 ? prime - residue : residue;
}

static __inline__ _Bool __mat_has_full_rank(unsigned *m, int rows, int columns, unsigned prime) {
  for (int k = 0; k < columns; k++) {
    unsigned *const top = m + k * columns, *const end = m + rows * columns, *found = top;
    while (found < end && found[k] % prime == 0) found += columns;
    if (found == end) return 0;
    for (int j = k; j < columns; j++) {
      const unsigned other = top[j];
      top[j] = found[j], found[j] = other;
    }
    for (unsigned *row = top + columns; row < end; row += columns) {
      const unsigned long long keep = top[k], take = prime - row[k];
      for (int j = k + 1; j < columns; j++) row[j] = (keep * row[j] + take * top[j]) % prime;
    }
  }
  return 1;
}

// `elements` lists rows, and `residues` has room for as many. Infinities and NaNs count as singular.
static __attribute__((__cold__, __noinline__, __minsize__)) _Bool __mat_rows_lack_rank(
    const auto *elements, unsigned *residues, int rows, int columns, _Bool is_lower_half) {
  static const unsigned primes[] = {1945678829, 1618033999, 1414213573};
  for (int attempt = 0; attempt < 3; attempt++) {
    const unsigned prime = primes[attempt];
    unsigned powers[(2 * __mat_bias(*elements) + 2) / 32];
    for (int i = 0; i < sizeof powers / sizeof *powers; i++) powers[i] = i ? (powers[i - 1] * 1ULL << 32) % prime : 1;
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        const auto x = elements[is_lower_half && j > i ? j * columns + i : i * columns + j];
        if (x * 0 != 0) return 1;
        residues[i * columns + j] = __mat_residue(x, powers, prime);
      }
    }
    if (__mat_has_full_rank(residues, rows, columns, prime)) return 0;
  }
  return 1;
}

// Whether the columns of `a` depend on each other.
__mat_inline _Bool __mat_lacks_rank(auto a, _Bool is_lower_half) {
  enum { ROWS = mat_rows(a), COLUMNS = mat_columns(a) };
  __mat_element(a) elements[ROWS * COLUMNS];
  unsigned residues[ROWS * COLUMNS];
  mat_store(a, elements);
  return __mat_rows_lack_rank(elements, residues, ROWS, COLUMNS, is_lower_half);
}
