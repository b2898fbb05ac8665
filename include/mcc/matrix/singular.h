// Part of <mcc/matrix.h>: decides whether a matrix is exactly singular.
//
// Rounding seldom leaves such a matrix a pivot of just 0, so a solver that meets a small one asks
// here. Each element is an integer times a power of two, and modulo a prime the elimination is
// exact. Full rank modulo one prime proves full rank. A matrix that loses rank modulo all three
// is taken to be singular, which is wrong only if their product divides its determinant.

// A pivot that keeps more than this share of its column's size needs no closer look.
#define __mat_ample_share(T) ((T)(sizeof(T) == 4 ? 0x1p-5 : 0x1p-15))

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
static __inline__ _Bool __mat_lacks_rank(const auto *elements, unsigned *residues, int rows, int columns,
                                         _Bool is_symmetric) {
  static const unsigned primes[] = {1945678829, 1618033999, 1414213573};
  for (int attempt = 0; attempt < 3; attempt++) {
    const unsigned prime = primes[attempt];
    unsigned powers[(2 * __mat_bias(*elements) + 2) / 32];
    for (int i = 0; i < sizeof powers / sizeof *powers; i++) powers[i] = i ? (powers[i - 1] * 1ULL << 32) % prime : 1;
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        const auto x = elements[is_symmetric && j > i ? j * columns + i : i * columns + j];
        if (x * 0 != 0) return 1;
        residues[i * columns + j] = __mat_residue(x, powers, prime);
      }
    }
    if (__mat_has_full_rank(residues, rows, columns, prime)) return 0;
  }
  return 1;
}

// Whether a pivot is 0, is negative where it must not be, or is a rounding error. Such an error is
// larger after an earlier pivot that kept a small share of its size.
static __attribute__((__cold__, __noinline__, __minsize__)) _Bool __mat_has_bad_pivot(
    const auto *pivots, const auto *sizes, const auto *elements, unsigned *residues, int rows, int columns,
    _Bool is_symmetric) {
  typedef __typeof_unqual__(*pivots) T;
  T least = 1;
  for (int k = 0; k < columns; k++) {
    if (is_symmetric ? !(pivots[k] > 0) : pivots[k] == 0) return 1;
  }
  for (int k = 0; k < columns; k++) {
    const T share = __builtin_elementwise_abs(pivots[k] / sizes[k]);
    if (!(share * least > __mat_epsilon(T) * rows * (sizeof(T) == 4 ? 16 : 4096)))
      return __mat_lacks_rank(elements, residues, rows, columns, is_symmetric);
    least = share < least ? share : least;
  }
  return 0;
}

// Declares the `record` of the pivots in a factorization of `n` columns.
#define __mat_declare_record(n)                                  \
  struct { T pivots[n], sizes[n]; _Bool has_small_pivot; } record; \
  record.has_small_pivot = 0

__mat_inline void __mat_note_pivot(auto *record, int k, auto pivot, auto size, _Bool is_symmetric) {
  record->pivots[k] = pivot, record->sizes[k] = size;
  // The size of a symmetric matrix's pivot is on its diagonal. Where that is negative, the pivot is lower still.
  const auto kept = is_symmetric ? pivot : __builtin_elementwise_abs(pivot);
  record->has_small_pivot |= !(kept > size * __mat_ample_share(__typeof__(size)));
}

// Whether the factorization of `a` has failed.
__mat_inline _Bool __mat_has_failed(const auto *record, auto a, _Bool is_symmetric) {
  enum { ROWS = mat_rows(a), COLUMNS = mat_columns(a), SMALL = COLUMNS <= 20 };
  if (__builtin_expect(!record->has_small_pivot, 1)) return 0;
  // With these copies, the record need not be in memory before.
  __mat_element(a) pivots[COLUMNS], sizes[COLUMNS], elements[ROWS * COLUMNS];
#pragma unroll if(SMALL)
  for (int k = 0; k < COLUMNS; k++) pivots[k] = record->pivots[k], sizes[k] = record->sizes[k];
  unsigned residues[ROWS * COLUMNS];
  mat_store(a, elements);
  return __mat_has_bad_pivot(pivots, sizes, elements, residues, ROWS, COLUMNS, is_symmetric);
}

// A factor that leaves a result as it is, or makes all of it NaN.
__mat_inline auto __mat_validity(const auto *record, auto a, _Bool is_symmetric) {
  return (__mat_element(a))(__mat_has_failed(record, a, is_symmetric) ? __builtin_nanf("") : 1);
}
