/* One extension a line. warnings.rs compares what mcc and clang say of each, in each standard. */
#include <stdio.h>
#define NAMED(rest...) rest
#define LOG(format, ...) printf(format, ##__VA_ARGS__)
#define FIRST_OF(x, ...) x
#define TWICE(x) ({ (x) + (x); })
#ident "version"
long long wide;
int narrow = (int)1LL;
_Bool truth;
double _Complex complex;
_Alignas(8) int aligned;
_Atomic int shared;
_Thread_local int own;
_Static_assert(1, "");
int chosen = _Generic(1, int: 1);
int binary = 0b101;
double hexadecimal = 0x1p4;
int dollar$;
char escape = '\e';
int ended;;
enum trailing { FIRST, };
enum fixed : char { SECOND };
enum large { THIRD = 0x80000000 };
enum later *early;
struct empty {};
struct zero { int length; char bytes[0]; };
struct flexible { int length; char bytes[]; };
struct nested { int first; struct flexible last; };
union overlaid { int length; char bytes[]; };
struct anonymous { union { int a, b; }; };
struct doubled { int a;; };
struct point { int x, y; } designated = {.y = 1};
struct point blank = {};
int range[4] = {[0 ... 3] = 1};
int unprototyped();
void bracketed(int values[static 4]);
[[deprecated]] int attributed;
typedef int repeated;
typedef int repeated;
__extension__ struct { char bytes[0]; long long b; } excused;
void nothing(void);
void forward(void) { return nothing(); }
union number { int whole; };
int statements(int n, void *bytes) {
  int varying[n];
  __auto_type inferred = n;
  void (*function)(void) = bytes;
  void *target = &&done;
  n = ({ n; });
  n = TWICE(n);
  n = __extension__({ n ?: 1; }) + 1;
  n = __extension__ n + (n ?: 2);
  bytes = bytes + 1;
  n = sizeof(void);
  n = (int[]){1}[0];
  n = ((union number)n).whole;
  n ? nothing() : n++;
  LOG("text");
  FIRST_OF(n) = 1;
  for (int i = 0; i < n; i++) {}
  switch (n) { case 1 ... 3: break; }
  int late = function == bytes;
  goto *target;
done:
  return late + inferred + sizeof varying;
}
