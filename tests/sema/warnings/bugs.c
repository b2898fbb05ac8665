// GOLDEN: -fsyntax-only -Wall --target=x86_64-linux-gnu
#include <stdio.h>

static int never_called(void) { return 0; }
__attribute__((deprecated("use another"))) void old(void);
__attribute__((warn_unused_result)) int checked(void);

int *mistakes(int n, const char *text, unsigned *count, int list[4]) {
  int unused, cells[3];
  char small = 300, *writable = text;
  int *is_signed = count;
  if (n = 1) cells[3] = 2147483647 + 1;
  n == (n << 32) / 0;
  printf("%d %s %ld\n", 1.5f, small, sizeof list);
  printf("%d %y", n);
  printf("%s %s", writable);
  printf("", is_signed);
  scanf("%d %lf", n, &n);
  old();
  checked();
forgotten:
  if (n) return cells;
}
