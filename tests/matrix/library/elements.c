// Reductions, repeats, joins, blocks and element-wise functions against plain loops, with small whole
// numbers, so that the order of a sum does not matter.
// RUN: -DT=float -DR=3 -DC=5
// RUN(x86_64): -DT=float -DR=16 -DC=16 -march=native
// RUN(x86_64): -DT=double -DR=67 -DC=9 -march=native
// RUN(x86_64 aarch64): -DT=float -DR=2 -DC=131 -fmatrix-memory-layout=row-major
// RUN(x86_64): -DT=int -DR=70 -DC=1
// RUN(aarch64): -DT=short -DR=13 -DC=21
// RUN(x86_64): -DT=unsigned -DR=1 -DC=7 -march=native
#include <assert.h>
#include <mcc/matrix.h>
#include <stdlib.h>

typedef mat(T, R, C) M;
#define EACH for (int i = 0; i < R; i++) for (int j = 0; j < C; j++)
#define APART __attribute__((noinline)) static

static void randomize(auto *m) {
  for (int i = 0; i < mat_rows(*m); i++)
    for (int j = 0; j < mat_columns(*m); j++) (*m)[i][j] = rand() % 19 - ((T)-1 < 0 ? 9 : 0);
}

static T larger(T a, T b) { return a > b ? a : b; }
static T smaller(T a, T b) { return a < b ? a : b; }

APART void reductions(const M *a, const M *b) {
  T sum = 0, dot = 0, largest = (*a)[0][0], smallest = largest;
  mat(T, R, 1) row_sums = {0}, row_largest = mat_column(*a, 0);
  mat(T, 1, C) column_sums = {0}, column_smallest = mat_row(*a, 0);
  EACH {
    const T x = (*a)[i][j];
    sum += x, dot += x * (*b)[i][j], largest = larger(largest, x), smallest = smaller(smallest, x);
    row_sums[i][0] += x, row_largest[i][0] = larger(row_largest[i][0], x);
    column_sums[0][j] += x * x, column_smallest[0][j] = smaller(column_smallest[0][j], x);
  }
  const T together[] = {mat_sum(*a), mat_dot(*a, *b), mat_largest(*a), mat_smallest(mat_transpose(*a))};
  assert(together[0] == sum && together[1] == dot && together[2] == largest && together[3] == smallest);
  const auto sums = mat_row_sums(*a), tops = mat_row_largest(*a), again = mat_transpose(mat_column_sums(mat_transpose(*a)));
  const auto squares = mat_column_sums(mat_times(*a, *a)), bottoms = mat_column_smallest(*a);
  EACH {
    assert(sums[i][0] == row_sums[i][0] && again[i][0] == row_sums[i][0] && tops[i][0] == row_largest[i][0]);
    assert(squares[0][j] == column_sums[0][j] && bottoms[0][j] == column_smallest[0][j]);
  }
}

// The result replaces the matrix that its row and column come from.
APART void repeats(M *m, int row, int column) {
  const M old = *m;
  *m = *m * 2 + (M)mat_row(*m, row) - (M)mat_column(*m, column);
  EACH assert((*m)[i][j] == (T)(old[i][j] * 2 + old[row][j] - old[i][column]));
}

APART void shared_values(M *out, const M *a, const M *b) {
  const auto sum = *a + *b;
  *out = mat_max(mat_times(sum, sum) - sum, *a) + mat_min(3, mat_abs(sum)) + mat_over(mat_times(*a, 6), 3);
}

APART void joins(const M *a, const M *b) {
  const mat(T, R + 1, 2 * C + 1) whole = {{*a, mat_column(*a, 0), *b + 1}, {mat_row(*b, R - 1), 7, (mat(T, 1, C))2}};
  const auto flipped = mat_transpose((mat(T, 2 * R, C)){{*a}, {*b}});
  EACH {
    assert(whole[i][j] == (*a)[i][j] && whole[i][C] == (*a)[i][0] && whole[i][C + 1 + j] == (*b)[i][j] + 1);
    assert(whole[R][j] == (*b)[R - 1][j] && whole[R][C] == 7 && whole[R][C + 1 + j] == 2);
    assert(flipped[j][i] == (*a)[i][j] && flipped[j][R + i] == (*b)[i][j]);
  }
}

// The two blocks overlap, and the right side is read first.
APART void blocks(mat(T, R + 2, C + 2) *m, int from, int to) {
  const auto old = *m;
  mat_block(*m, to, to, R, C) -= mat_block(*m, from, from, R, C);
  mat_row(mat_block(*m, 1, 1, R + 1, C + 1), R)[0][C] = 50;
  for (int i = 0; i < R + 2; i++) {
    for (int j = 0; j < C + 2; j++) {
      const _Bool is_inside = i >= to && i < to + R && j >= to && j < to + C;
      const T expected = old[i][j] - (is_inside ? old[i - to + from][j - to + from] : 0);
      assert((*m)[i][j] == (i > R && j > C ? 50 : expected));
    }
  }
}

int main(void) {
  for (int round = 0; round < 9; round++) {
    M a, b, result;
    mat(T, R + 2, C + 2) wider;
    randomize(&a), randomize(&b), randomize(&wider);
    reductions(&a, &b), joins(&a, &b), blocks(&wider, round / 3, round % 3), shared_values(&result, &a, &b);
    EACH {
      const T sum = a[i][j] + b[i][j];
      assert(result[i][j] == (T)(larger(sum * sum - sum, a[i][j]) + smaller(3, sum < 0 ? -sum : sum) + a[i][j] * 2));
    }
    repeats(&a, rand() % R, rand() % C);
    if ((T)0.5) {
      assert(mat_is_finite(a));
      a[rand() % R][rand() % C] = __builtin_nan("");
      assert(!mat_is_finite(a) && __builtin_isnan((double)mat_largest(a)) && __builtin_isnan((double)mat_smallest(a)));
    }
  }
}
