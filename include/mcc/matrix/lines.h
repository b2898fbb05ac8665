// Part of <mcc/matrix.h>: the factorizations, on arrays of *lines*.
//
// A line is one equation, cut into the target's vectors: first its `sides` right sides, then its
// coefficients, then zeros. Where the lines are few, the loops are unrolled and they stay in registers.

#if defined __AVX512F__
#define __mat_vector_bytes 64
#elif defined __AVX__
#define __mat_vector_bytes 32
#elif defined __x86_64__ || defined __aarch64__
#define __mat_vector_bytes 16
#else
#define __mat_vector_bytes 0
#endif

// Declares the type `Line`, which holds `length` elements of type `T` in vectors of type `Vector`.
#define __mat_declare_line(length)                                                               \
  enum {                                                                                         \
    WIDEST = __mat_vector_bytes ? __mat_vector_bytes / sizeof(T) : 1,                            \
    ROUNDED = (length) <= 2 ? 2 : (length) <= 4 ? 4 : (length) <= 8 ? 8 : 16,                    \
    LANES = ROUNDED < WIDEST ? ROUNDED : WIDEST,                                                 \
    VECTORS = ((length) + LANES - 1) / LANES,                                                    \
  };                                                                                             \
  typedef T Vector __attribute__((__ext_vector_type__(LANES)));                                  \
  typedef Vector Line[VECTORS]

// Declares the same names from a pointer to `N` lines.
#define __mat_declare_lines(pointer)                                                             \
  typedef __typeof_unqual__((*pointer)[0][0]) Vector;                                            \
  typedef __typeof_unqual__((*pointer)[0][0][0]) T;                                              \
  enum {                                                                                         \
    N = sizeof *pointer / sizeof **pointer,                                                      \
    VECTORS = sizeof **pointer / sizeof(Vector),                                                 \
    LANES = sizeof(Vector) / sizeof(T),                                                          \
  }

#define __mat_at(line, place) ((T *)(line))[place]
// Whether a vector holds a right side, or a coefficient from `place` on.
#define __mat_is_live(vector, place) ((vector) * LANES < sides || ((vector) + 1) * LANES > (place))

// Whether the lines are put together in registers.
#define __mat_are_joined __mat_unrolls(N * VECTORS <= 48)

// Makes each row of `m` a line.
__mat_inline void __mat_to_lines(auto m, auto *lines) {
  __mat_declare_lines(lines);
  enum { WIDTH = VECTORS * LANES, PADDING = WIDTH - mat_columns(m) };
  if (__mat_are_joined) {
    mat(T, N, WIDTH) padded;
    if (PADDING)
      padded = (mat(T, N, WIDTH)){{m, (mat(T, N, PADDING))0}};
    else
      padded = m;
    // With gaps between them the lines are stored one by one, which LLVM can follow into registers.
    Vector apart[N][VECTORS + 1];
    mat_store(padded, (T *)apart, WIDTH + LANES);
#pragma unroll
    for (int i = 0; i < N * VECTORS; i++) (*lines)[i / VECTORS][i % VECTORS] = apart[i / VECTORS][i % VECTORS];
  } else {
    for (int i = 0; i < N && PADDING; i++) (*lines)[i][VECTORS - 1] = 0;
    mat_store(m, (T *)lines, WIDTH);
  }
}

__mat_inline auto __mat_dot_lines(const auto *a, const auto *b) {
  enum { VECTORS = sizeof *a / sizeof **a, LANES = sizeof **a / sizeof(*a)[0][0] };
  enum { SMALL = __mat_unrolls(VECTORS <= 8) };
  auto sum = (*a)[0] * (*b)[0];
#pragma unroll if(SMALL)
  for (int v = 1; v < VECTORS; v++) sum += (*a)[v] * (*b)[v];
  return mat_sum((mat(__typeof__(sum[0]), LANES, 1))sum);
}

// Multiplies a line by the power of two that brings its largest element near 1, and gives that.
__mat_inline auto __mat_scale_line(auto *line) {
  enum { VECTORS = sizeof *line / sizeof **line, LANES = sizeof **line / sizeof(*line)[0][0] };
  enum { SMALL = __mat_unrolls(VECTORS <= 8) };
  auto largest = __builtin_elementwise_abs((*line)[0]);
#pragma unroll if(SMALL)
  for (int v = 1; v < VECTORS; v++) {
    const auto size = __builtin_elementwise_abs((*line)[v]);
    largest = __mat_if_less(largest, size, size, largest);
  }
  const auto scale = __mat_unit_scale(mat_largest((mat(__typeof__(largest[0]), LANES, 1))largest));
#pragma unroll if(SMALL)
  for (int v = 0; v < VECTORS; v++) (*line)[v] *= scale;
  return scale;
}

// Whether elimination with pivoting keeps the lines in registers.
#define __mat_are_few __mat_unrolls(N * N * VECTORS <= 300 && N * VECTORS <= 32)

// Brings the largest coefficient at `place` up to line `k`. Gives `sign`, negated by each exchange.
__mat_inline auto __mat_pivot(auto *all, int k, int sides, auto sign) {
  __mat_declare_lines(all);
  const auto lines = *all;
  const int place = sides + k;
  if (__mat_are_few) {
    // Exchanges lanes under a mask, since a branch on the data would often be mispredicted.
    Vector largest = __builtin_elementwise_abs((Vector)__mat_at(lines[k], place)), signs = sign;
#pragma unroll
    for (int i = 1; i < N; i++) {
      if (i <= k) continue;
      const Vector size = __builtin_elementwise_abs((Vector)__mat_at(lines[i], place));
#pragma unroll
      for (int v = 0; v < VECTORS; v++) {
        const Vector top = lines[k][v], other = lines[i][v];
        lines[k][v] = __mat_if_less(largest, size, other, top);
        lines[i][v] = __mat_if_less(largest, size, top, other);
      }
      signs = __mat_if_less(largest, size, -signs, signs);
      largest = __mat_if_less(largest, size, size, largest);
    }
    return signs[0];
  } else {
    int best = k;
    T largest = 0;
#pragma nounroll
    for (int i = k; i < N; i++) {
      const T size = __builtin_elementwise_abs(__mat_at(lines[i], place));
      if (size > largest) largest = size, best = i;
    }
    for (int v = 0; v < VECTORS; v++) {
      const Vector top = lines[k][v];
      lines[k][v] = lines[best][v], lines[best][v] = top;
    }
    return best == k ? sign : -sign;
  }
}

// Gaussian elimination with partial pivoting. `upper` gets each pivot's line, divided by that pivot.
// Gives the determinant, as a double because a product of floats may leave their range on its way.
__mat_inline double __mat_eliminate(auto *all, auto *upper, int sides, auto *record) {
  __mat_declare_lines(all);
  enum { SMALL = __mat_are_few, NARROW = SMALL || __mat_unrolls(VECTORS <= 8) };
  const auto lines = *all;
  Vector sizes[VECTORS];
#pragma unroll if(NARROW)
  for (int v = 0; v < VECTORS; v++) {
    Vector largest = __builtin_elementwise_abs(lines[0][v]);
#pragma unroll if(SMALL)
    for (int i = 1; i < N; i++) {
      const Vector size = __builtin_elementwise_abs(lines[i][v]);
      largest = __mat_if_less(largest, size, size, largest);
    }
    sizes[v] = largest;
  }
  double determinant = 1;
  // Each vector of the pivots gets a loop of its own, which then knows the vectors that are live.
#pragma unroll if(NARROW)
  for (int home = 0; home < VECTORS; home++) {
#pragma unroll if(SMALL)
    for (int lane = 0; lane < LANES; lane++) {
      const int k = home * LANES + lane - sides;
      if (k < 0 || k >= N) continue;
      const T sign = __mat_pivot(all, k, sides, (T)1), pivot = lines[k][home][lane];
      determinant *= sign * pivot;
      __mat_note_pivot(record, k, pivot, sizes[home][lane], 0);
      Vector unit[VECTORS];
#pragma unroll if(NARROW)
      for (int v = 0; v < VECTORS; v++) {
        if (__mat_is_live(v, home * LANES)) (*upper)[k][v] = unit[v] = lines[k][v] / pivot;
      }
#pragma unroll if(SMALL)
      for (int i = k + 1; i < N; i++) {
        const T factor = lines[i][home][lane];
#pragma unroll if(NARROW)
        for (int v = 0; v < VECTORS; v++) {
          if (__mat_is_live(v, home * LANES)) lines[i][v] -= factor * unit[v];
        }
      }
    }
  }
  return determinant;
}

// The same for a symmetric positive definite matrix, which needs no exchanges. Only the coefficients
// from the diagonal on count. So each line can take all that it loses to those above at once.
__mat_inline void __mat_eliminate_symmetric(auto *all, auto *upper, int sides, auto *record) {
  __mat_declare_lines(all);
  enum { SMALL = __mat_unrolls(N * N * VECTORS <= 500), NARROW = SMALL || __mat_unrolls(VECTORS <= 12) };
  const auto lines = *all;
#pragma unroll if(NARROW)
  for (int home = 0; home < VECTORS; home++) {
#pragma unroll if(SMALL)
    for (int lane = 0; lane < LANES; lane++) {
      const int k = home * LANES + lane - sides;
      if (k < 0 || k >= N) continue;
      const T size = lines[k][home][lane];
      Vector line[VECTORS];
#pragma unroll if(NARROW)
      for (int v = 0; v < VECTORS; v++) line[v] = lines[k][v];
#pragma unroll if(SMALL)
      for (int i = 0; i < k; i++) {
        const T factor = lines[i][home][lane];
#pragma unroll if(NARROW)
        for (int v = 0; v < VECTORS; v++) {
          if (__mat_is_live(v, home * LANES)) line[v] -= factor * (*upper)[i][v];
        }
      }
      lines[k][home] = line[home];
      const T pivot = lines[k][home][lane];
      __mat_note_pivot(record, k, pivot, size, 1);
#pragma unroll if(NARROW)
      for (int v = 0; v < VECTORS; v++) {
        if (__mat_is_live(v, home * LANES)) lines[k][v] = line[v], (*upper)[k][v] = line[v] / pivot;
      }
    }
  }
}

// Back substitution, which gives a matrix such as `like`.
__mat_inline auto __mat_substitute(const auto *upper, auto like) {
  __mat_declare_lines(upper);
  enum { SIDES = mat_columns(like), TAKEN = (SIDES + LANES - 1) / LANES, SMALL = __mat_unrolls(N * N * TAKEN <= 256) };
  Vector x[N][TAKEN + SMALL];
#pragma unroll if(SMALL)
  for (int v = 0; v < TAKEN; v++) {
#pragma unroll if(SMALL)
    for (int i = N - 1; i >= 0; i--) {
      Vector sum = (*upper)[i][v];
#pragma unroll if(SMALL)
      for (int j = N - 1; j > i; j--) sum -= __mat_at((*upper)[i], SIDES + j) * x[j][v];
      x[i][v] = sum;
    }
  }
  return mat_load((T *)x, N, SIDES, (TAKEN + SMALL) * LANES);
}
