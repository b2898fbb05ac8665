// GOLDEN: -fsyntax-only
int next(void);

int either(int x) { while (x || 1) if (next()) return 1; }
int negated(int x) { do if (next()) return 1; while (!(x && 0)); }
int sequenced(void) { for (; next(), 1;) {} }
int ends(int x) { while (x && 1) if (next()) return 1; }
