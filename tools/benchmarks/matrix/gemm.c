// C = A * B for square matrices whose size is known only at run time, as a user would tile it.
enum { M = TILE_ROWS, K = TILE_TERMS, N = TILE_COLUMNS };
typedef float Tile __attribute__((matrix_type(M, N)));

void KERNEL(long size, const float *a, const float *b, float *c) {
  for (long j = 0; j < size; j += N)
    for (long i = 0; i < size; i += M) {
      Tile sums = (Tile)0;
      for (long k = 0; k < size; k += K)
        sums += __builtin_matrix_column_major_load(a + i + k * size, M, K, size) *
                __builtin_matrix_column_major_load(b + k + j * size, K, N, size);
      __builtin_matrix_column_major_store(sums, c + i + j * size, size);
    }
}
