// ORACLE: -w
// Linkage, old-style functions, variable lengths and the attributes that rename.
#include <stdio.h>

int tentative;
int tentative = 3;
extern int later[];
int later[4];
int single[];

static int target(void) { return 11; }
int other_name(void) __attribute__((alias("target")));
int labelled(void) __asm__("other_name");
extern int absent(void) __attribute__((weak));
static int maybe(void) __attribute__((weakref("nowhere")));

inline int twice(int x) { return 2 * x; }
extern int twice(int);
extern inline __attribute__((gnu_inline)) int replaced(void) { return 1; }
int replaced(void) { return 2; }

static double old_style(a, b, c) char a; float b; int *c; { return a + b + *c; }

typedef union { int *number; char *text; } either __attribute__((transparent_union));
static int first_byte(either e) { return *e.text; }

static int corner(int n, int m, int grid[n][m]) { return grid[n - 1][m - 1] + sizeof *grid; }

int main(void) {
  int n = 2, grid[n][n + 1], (*row)[n++] = 0;
  typedef char buffer[n];
  n = 100;
  grid[1][2] = 5;
  printf("%zu %zu %zu %d\n", sizeof grid, sizeof *row, sizeof(buffer), corner(2, 3, grid));
  printf("%td %zu\n", &grid[1] - grid, sizeof(int[n--]));
  printf("%d %zu %d %d %d\n", n, sizeof later, single[0], other_name(), labelled());
  printf("%d %d %d %d\n", !absent, !maybe, twice(tentative), replaced());
  printf("%g %d %s\n", old_style(300 - 256, 0.5f, &n), first_byte("A"), __PRETTY_FUNCTION__);
  {
    int tentative = 0;
    {
      extern int tentative;
      __auto_type copy = tentative++;
      printf("%d %d\n", copy, tentative);
    }
  }
}
