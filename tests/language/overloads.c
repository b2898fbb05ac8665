// ORACLE: -Wno-incompatible-pointer-types-discards-qualifiers
#include <stdio.h>

#define OVERLOAD __attribute__((overloadable)) static const char *
#define SHOW(call) printf("%s: %s\n", #call, call)

enum color { RED };
struct point { int x, y; };
typedef int lanes __attribute__((vector_size(16)));

const char *kind(int x) { return "int"; }
OVERLOAD kind(long x) { return "long"; }
OVERLOAD kind(double x) { return "double"; }
OVERLOAD kind(_Complex double x) { return "complex"; }
OVERLOAD kind(char *x) { return "char *"; }
OVERLOAD kind(const char *x) { return "const char *"; }
OVERLOAD kind(void *x) { return "void *"; }
OVERLOAD kind(const void *x) { return "const void *"; }
OVERLOAD kind(struct point x) { return "point"; }
OVERLOAD kind(lanes x) { return "lanes"; }
OVERLOAD kind(int x, int y) { return "two"; }
OVERLOAD rest(int x, ...) { return "any"; }
OVERLOAD rest(int x, long y) { return "long"; }

OVERLOAD sign(int x) { return "unknown"; }
OVERLOAD sign(int x) __attribute__((enable_if(x > 0, ""))) { return "positive"; }
OVERLOAD sign(int x) __attribute__((enable_if(x < 0, ""))) { return "negative"; }

int main(int argc, char **argv) {
  const int fixed = 1;
  SHOW(kind('a')), SHOW(kind((short)1)), SHOW(kind(1L)), SHOW(kind(1.0f)), SHOW(kind(RED));
  SHOW(kind(argv[0])), SHOW(kind((const char *)"")), SHOW(kind(&argc)), SHOW(kind(&fixed));
  SHOW(kind((struct point){1, 2})), SHOW(kind((lanes){1})), SHOW(kind((_Complex float)1));
  SHOW(rest(1)), SHOW(rest(1, 2)), SHOW(rest(1, 2, 3));
  SHOW(sign(3)), SHOW(sign(-3)), SHOW(sign(0)), SHOW(sign(argc));
  const char *(*chosen)(double) = kind;
  SHOW(chosen(1)), SHOW(((const char *(*)(long))&kind)(1));
}
