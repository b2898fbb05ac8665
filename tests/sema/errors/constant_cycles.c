// A `const` local that is initialized from itself is no constant, and a long chain of them is quick.
// ERRORS: -fsyntax-only
#define DOUBLE(to, from) const long long to[1] = {from[0] + from[0]};
#define FOUR(to, from) DOUBLE(to##a, from) DOUBLE(to##b, to##a) DOUBLE(to##c, to##b) DOUBLE(to, to##c)
#define SIXTEEN(to, from) FOUR(to##w, from) FOUR(to##x, to##w) FOUR(to##y, to##x) FOUR(to, to##y)

void f(void) {
  const int own[1] = {own[0]};
  static int cyclic = own[0];
  const struct { int a; } record = record;
  static int copied = record.a;

  const long long one[1] = {1};
  SIXTEEN(p, one) SIXTEEN(q, p) SIXTEEN(r, q)
  _Static_assert(r[0] == 1LL << 48, "");
}

void g(void) {
  const struct pair { int a, b; } own = own;
  static struct pair cyclic = own;
}
