// Every solver against its backward-error bound, on random, ill-conditioned, badly scaled and singular
// matrices. Residuals are computed by plain loops in long double.
// RUN(x86_64): -DT=float -DN=1
// RUN(x86_64): -DT=double -DN=2
// RUN(x86_64): -DT=float -DN=3 -march=native -ffp-contract=fast
// RUN(x86_64): -DT=float -DN=4 -march=native
// RUN(x86_64): -DT=double -DN=4 -fmatrix-memory-layout=row-major
// RUN(x86_64): -DT=double -DN=7 -march=native
// RUN(x86_64): -DT=float -DN=17 -fmatrix-memory-layout=row-major
// RUN(x86_64): -DT=double -DN=40 -march=native -DROUNDS=1
// RUN(aarch64): -DT=double -DN=3
// RUN(armhf): -DT=float -DN=5
#include <math.h>
#include <mcc/matrix.h>
#include <stdio.h>
#include <stdlib.h>

typedef long double Wide;
typedef struct { int rows, columns; Wide at[N + 5][N + 5]; } Table;

#ifndef ROUNDS
#define ROUNDS 10
#endif
static const Wide epsilon = sizeof(T) == 4 ? 0x1p-23 : 0x1p-52;
enum Kind { RANDOM, GRADED, ONE_SMALL, ONE_LARGE, CLOSE, HUGE_SCALE, TINY_SCALE, ROWS_SCALED, COLUMNS_SCALED, SINGULAR };
static enum Kind kind;
static int failures;

static Wide random_unit(void) {
  static unsigned long long state = 2718281828;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (Wide)(state >> 11) / 0x1p52 - 1;
}

static Table random_table(int rows, int columns, Wide scale, _Bool is_whole) {
  Table m = {rows, columns};
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) m.at[i][j] = is_whole ? roundl(random_unit() * scale) : random_unit() * scale;
  return m;
}

static Table transposed(const Table *a) {
  Table m = {a->columns, a->rows};
  for (int i = 0; i < m.rows; i++)
    for (int j = 0; j < m.columns; j++) m.at[i][j] = a->at[j][i];
  return m;
}

static Table times(const Table *a, const Table *b) {
  Table m = {a->rows, b->columns};
  for (int i = 0; i < m.rows; i++)
    for (int j = 0; j < m.columns; j++)
      for (int k = 0; k < a->columns; k++) m.at[i][j] += a->at[i][k] * b->at[k][j];
  return m;
}

static Table diagonal(int rows, int columns, const Wide *values) {
  Table m = {rows, columns};
  for (int i = 0; i < columns; i++) m.at[i][i] = values ? values[i] : 1;
  return m;
}

// Frobenius's norm of a - b, or of a.
static Wide distance(const Table *a, const Table *b) {
  Wide sum = 0;
  for (int i = 0; i < a->rows; i++)
    for (int j = 0; j < a->columns; j++) sum += powl(a->at[i][j] - (b ? b->at[i][j] : 0), 2);
  return sqrtl(sum);
}

static Wide norm(const Table *a) { return distance(a, 0); }

static Table orthogonal(int n) {
  Table q = diagonal(n, n, 0);
  for (int step = 0; step < 3; step++) {
    const Table v = random_table(n, 1, 1, 0), qv = times(&q, &v);
    const Wide square = powl(norm(&v), 2);
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) q.at[i][j] -= 2 * qv.at[i][0] * v.at[j][0] / square;
  }
  return q;
}

// A matrix of the current kind, with elements that T holds.
static Table problem(int rows, int n, _Bool is_symmetric) {
  Wide values[N + 5], scales[N + 5], small = epsilon * 64 * n;
  for (int i = 0; i < rows; i++) {
    scales[i] = powl(10, 7 * random_unit());
    values[i] = kind == GRADED ? powl(small, (Wide)i / n) : kind == ONE_SMALL ? (i ? 1 : small) : kind == ONE_LARGE ? (i ? small : 1)
                : kind == CLOSE ? 1 + i * sqrtl(epsilon) * random_unit() : 1.1 + random_unit();
  }
  Table left = orthogonal(rows), middle = diagonal(rows, n, values), right = orthogonal(n);
  if (kind == SINGULAR) left = random_table(rows, n - 1, 9, 1), right = random_table(n - 1, n, 9, 1), middle = diagonal(n - 1, n - 1, 0);
  if (is_symmetric) right = transposed(&left);
  const Table half = times(&left, &middle);
  Table m = times(&half, &right);
  for (int i = 0; i < rows; i++) {
    for (int j = 0; j < n; j++) {
      if (kind == HUGE_SCALE || kind == TINY_SCALE) m.at[i][j] *= kind == HUGE_SCALE ? 1e18 : 1e-18;
      if (kind == ROWS_SCALED || (kind == COLUMNS_SCALED && is_symmetric)) m.at[i][j] *= scales[i];
      if (kind == COLUMNS_SCALED || (kind == ROWS_SCALED && is_symmetric)) m.at[i][j] *= scales[j];
      m.at[i][j] = is_symmetric && j < i ? m.at[j][i] : (T)m.at[i][j];
    }
  }
  return m;
}

static void require(_Bool holds, const char *name, int n, Wide figure) {
  if (!holds && failures++ < 20) printf("%s, size %d, kind %d: %Lg\n", name, n, kind, figure);
}

// A singular problem must give only NaNs. Any other must have an error of a few roundings.
static void bound(const char *name, const Table *result, Wide error) {
  const int n = result->rows;
  if (kind != SINGULAR) return require(error <= (8 + 2 * n) * epsilon, name, n, error / epsilon);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < result->columns; j++) require(isnan(result->at[i][j]), name, n, result->at[i][j]);
}

static Wide solution_error(const Table *a, const Table *x, const Table *b) {
  const Table product = times(a, x);
  return distance(&product, b) / (norm(a) * norm(x));
}

static Wide reference_determinant(Table m) {
  Wide product = 1;
  for (int k = 0; k < m.rows; k++) {
    int best = k;
    for (int i = k; i < m.rows; i++) best = fabsl(m.at[i][k]) > fabsl(m.at[best][k]) ? i : best;
    for (int j = 0; j < m.rows && best != k; j++) {
      const Wide other = m.at[k][j];
      m.at[k][j] = m.at[best][j], m.at[best][j] = -other;
    }
    product *= m.at[k][k];
    for (int i = k + 1; i < m.rows; i++)
      for (int j = m.rows - 1; j >= k; j--) m.at[i][j] -= m.at[i][k] / m.at[k][k] * m.at[k][j];
  }
  return product;
}

typedef void Solver(T *result, const T *a, const T *b);
#define SOLVER(name, expression) \
  static void name(T *result, const T *a, const T *b) { mat_store(expression, result); }
SOLVER(solve, mat_solve(mat_load(a, N, N), mat_load(b, N, 3)))
SOLVER(invert, mat_inverse(mat_load(a, N, N)))
SOLVER(determinant, (mat(T, 1, 1))mat_determinant(mat_load(a, N, N)))
SOLVER(cholesky, mat_cholesky(mat_load(a, N, N)))
SOLVER(solve_spd, mat_solve_spd(mat_load(a, N, N), mat_load(b, N, 3)))
SOLVER(least_squares, mat_least_squares(mat_load(a, N + 5, N), mat_load(b, N + 5, 2)))
SOLVER(eigenvalues, mat_eigenvalues(mat_load(a, N, N)))
SOLVER(eigenvectors, mat_eigenvectors(mat_load(a, N, N)))

// Where only the lower half may be read, the upper one holds NaNs.
static Table apply(Solver *solver, int rows, int columns, const Table *a, const Table *b, _Bool is_lower_half) {
  static T flat[3][(N + 5) * (N + 5)];
  for (int i = 0; i < a->rows; i++) {
    for (int j = 0; j < a->columns; j++) flat[0][i * a->columns + j] = is_lower_half && j > i ? NAN : a->at[i][j];
    for (int j = 0; b && j < b->columns; j++) flat[1][i * b->columns + j] = b->at[i][j];
  }
  solver(flat[2], flat[0], flat[1]);
  Table m = {rows, columns};
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) m.at[i][j] = flat[2][i * columns + j];
  return m;
}

static void check_general(void) {
  const int n = N;
  const Table a = problem(n, n, 0), b = random_table(n, 3, 100, 1), identity = diagonal(n, n, 0);
  const Table x = apply(solve, n, 3, &a, &b, 0), inverse = apply(invert, n, n, &a, 0, 0);
  bound("solve", &x, solution_error(&a, &x, &b));
  bound("inverse", &inverse, solution_error(&inverse, &a, &identity));
  const Wide got = apply(determinant, 1, 1, &a, 0, 0).at[0][0], exact = reference_determinant(a);
  if (kind == SINGULAR) require(got == 0, "determinant", n, got);
  else if (fabsl(exact) > 1e-30 && fabsl(exact) < 1e30)
    require(fabsl(got / exact - 1) < 8 * epsilon * norm(&a) * norm(&inverse), "determinant", n, got / exact);
}

// At a minimum, the residual is orthogonal to the columns.
static void check_least_squares(void) {
  const int n = N;
  const Table a = problem(n + 5, n, 0), b = random_table(n + 5, 2, 100, 1), across = transposed(&a);
  const Table x = apply(least_squares, n, 2, &a, &b, 0), fitted = times(&a, &x);
  const Table left = times(&across, &fitted), right = times(&across, &b);
  bound("least squares", &x, distance(&left, &right) / (norm(&a) * (norm(&a) * norm(&x) + norm(&b))));
  // The normal equations would pass that, but lose this consistent problem.
  Table ones = random_table(n, 2, 1, 0), exact = times(&a, &ones);
  for (int i = 0; i < n + 5; i++) exact.at[i][0] = (T)exact.at[i][0], exact.at[i][1] = (T)exact.at[i][1];
  const Table y = apply(least_squares, n, 2, &a, &exact, 0), again = times(&a, &y);
  bound("consistent least squares", &y, distance(&again, &exact) / (norm(&a) * (norm(&y) + norm(&ones))));
}

static void check_symmetric(void) {
  const int n = N;
  Table a = problem(n, n, 1);
  const Table b = random_table(n, 3, 100, 1), x = apply(solve_spd, n, 3, &a, &b, 1), identity = diagonal(n, n, 0);
  bound("solve_spd", &x, solution_error(&a, &x, &b));
  const Table lower = apply(cholesky, n, n, &a, 0, 1), upper = transposed(&lower), product = times(&lower, &upper);
  bound("cholesky", &lower, distance(&product, &a) / norm(&a));
  for (int i = 0; i < n && kind != SINGULAR; i++)
    for (int j = i; j < n; j++) require(j == i ? lower.at[i][j] > 0 : lower.at[i][j] == 0, "triangle", n, lower.at[i][j]);

  const enum Kind own = kind;
  for (int is_indefinite = 0; is_indefinite < 2; is_indefinite++) {
    const Table values = apply(eigenvalues, n, 1, &a, 0, 1), q = apply(eigenvectors, n, n, &a, 0, 1);
    const Table across = transposed(&q), square = times(&across, &q), row = transposed(&values);
    const Table scales = diagonal(n, n, row.at[0]), left = times(&a, &q), right = times(&q, &scales);
    kind = own == SINGULAR ? RANDOM : own;
    bound("eigenvalues", &q, norm(&a) ? distance(&left, &right) / norm(&a) : norm(&values));
    bound("eigenvectors", &q, distance(&square, &identity) / sqrtl(n));
    for (int i = 1; i < n; i++) require(row.at[0][i - 1] <= row.at[0][i], "rising order", n, row.at[0][i]);
    a.at[n / 2][n / 2] *= -1;
    kind = SINGULAR;
    const Table refused = apply(cholesky, n, n, &a, 0, 1);
    if (!is_indefinite) bound("indefinite", &refused, 0);
  }
  kind = own;
}

int main(void) {
  for (int round = 0; round < ROUNDS; round++) {
    for (kind = RANDOM; kind <= SINGULAR; kind++) check_general(), check_least_squares(), check_symmetric();
  }
  return failures > 0;
}
