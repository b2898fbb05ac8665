// ERRORS: -fsyntax-only -ferror-limit=0
#include <mcc/matrix.h>

static auto inner(auto x) { return x.member; }
static auto outer(auto x) { return inner(x); }
static auto mixed(auto x) {
  if (x) return x;
  return 0;
}
static auto endless(auto x) { return endless(&x); }
static auto early(auto n) { return n ? early(n - 1) : 0; }
static void target(auto *p) {}
int shared(auto x) { return x; }
static int declared(auto x);
auto result(void);

void f(mat(float, 2, 3) wide, mat(int, 2, 2) whole, mat(float, 2, 1) column) {
  outer(1.0f);
  mixed(1.0);
  endless(1);
  early(3);
  target(1);
  target();
  void *address = target;
  auto array[] = {1};
  mat_inverse(wide);
  mat_inverse(wide);
  mat_solve(whole, whole);
  mat_times(wide, column);
  mat_sum(1);
  mat_cholesk(wide);
  wide + column;
  wide = column;
  &mat_row(wide, 0);
  mat_row(wide * 2, 0) *= 2;
  mat(float, 3, 4) heights = {{wide, 1}}, widths = {{wide}}, rows = {{wide, column}};
  (float __attribute__((vector_size(16))))column;
}
