// ERRORS: -fsyntax-only
#define OVERLOAD __attribute__((overloadable))
struct point { int x, old __attribute__((deprecated)); };

OVERLOAD int area(int side);
OVERLOAD int area(long side);
OVERLOAD int area(struct point *corner, int side);
int area(long side);

int root(int x) __attribute__((enable_if(x >= 0, "it needs a constant that is not negative")));
void fill(char *to, int count) __attribute__((nonnull(1)))
    __attribute__((diagnose_if(count > __builtin_object_size(to, 0), "too many", "warning")))
    __attribute__((diagnose_if(count == 13, "unlucky", "error")));
void join(const char *first, ...) __attribute__((sentinel));
void sized(char *const p __attribute__((pass_object_size(0))));
void *allocate(char *name) __attribute__((alloc_size(1)));

__attribute__((unavailable("use 'area'"))) int surface(void);
typedef int gone __attribute__((unavailable));
enum { OLD __attribute__((unavailable)) };
struct __attribute__((deprecated("use 'point'"))) pair { int a; };

void calls(struct point p, int n) {
  char four[4];
  area(1.5);
  area(p, 2);
  area();
  void *any = area;
  root(4), root(n);
  fill(four, 4), fill(four, n), fill(four, 5), fill(0, 13);
  join("a", (char *)0), join("a", "b");
  any = sized;
  gone g = surface() + OLD + p.old;
  struct pair q;
}
