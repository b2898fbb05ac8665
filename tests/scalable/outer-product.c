// Matrix products as sums of outer products in ZA, against plain loops.
// RUN(aarch64): -march=armv9-a+sme2
// RUN(aarch64): -march=armv8-a+sme2
// CPU(aarch64): max,sme-default-vector-length=16
// CPU(aarch64): max,sve-default-vector-length=32,sme-default-vector-length=128

#include <arm_sme.h>
#include <assert.h>

// No size is a whole number of tiles.
enum { ROWS = 37, COLUMNS = 21, DEPTH = 9 };

// The left operands are transposed, and each 4 bytes of depth lie together.
static float left[DEPTH][ROWS], right[DEPTH][COLUMNS], product[ROWS][COLUMNS];
static int8_t left_bytes[DEPTH][ROWS][4];
static uint8_t right_bytes[DEPTH][COLUMNS][4];
static int32_t byte_product[ROWS][COLUMNS];

static void store_tile(void *corner, int rows_left, svbool_t columns) __arm_streaming __arm_in("za") {
  for (int row = 0; row < rows_left && row < svcntsw(); row++)
    svst1_hor_za32(0, row, columns, (int32_t *)corner + row * COLUMNS);
}

__arm_locally_streaming __arm_new("za") static void multiply(void) {
  for (int i = 0; i < ROWS; i += svcntsw()) {
    for (int j = 0; j < COLUMNS; j += svcntsw()) {
      svbool_t rows = svwhilelt_b32(i, ROWS), columns = svwhilelt_b32(j, COLUMNS);
      svzero_za();
      for (int k = 0; k < DEPTH; k++)
        svmopa_za32_m(0, rows, columns, svld1(rows, &left[k][i]), svld1(columns, &right[k][j]));
      store_tile(&product[i][j], ROWS - i, columns);

      svbool_t tall = svwhilelt_b8(4 * i, 4 * ROWS), wide = svwhilelt_b8(4 * j, 4 * COLUMNS);
      svzero_za();
      for (int k = 0; k < DEPTH; k++)
        svsumopa_za32_m(0, tall, wide, svld1(tall, left_bytes[k][i]), svld1(wide, right_bytes[k][j]));
      store_tile(&byte_product[i][j], ROWS - i, columns);
    }
  }
}

int main(void) {
  unsigned seed = 1;
  for (int k = 0; k < DEPTH; k++) {
    for (int n = 0; n < 4 * ROWS; n++)
      left[k][n / 4] = left_bytes[k][n / 4][n % 4] = (seed = seed * 69069 + 1) >> 24;
    for (int n = 0; n < 4 * COLUMNS; n++)
      right[k][n / 4] = right_bytes[k][n / 4][n % 4] = (seed = seed * 69069 + 1) >> 24;
  }
  multiply();
  for (int i = 0; i < ROWS; i++) {
    for (int j = 0; j < COLUMNS; j++) {
      float sum = 0;
      int byte_sum = 0;
      for (int k = 0; k < DEPTH; k++) {
        sum += left[k][i] * right[k][j];
        for (int n = 0; n < 4; n++) byte_sum += left_bytes[k][i][n] * right_bytes[k][j][n];
      }
      assert(product[i][j] == sum && byte_product[i][j] == byte_sum);
    }
  }
}
