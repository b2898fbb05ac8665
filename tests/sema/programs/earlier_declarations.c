// What an earlier declaration or a pragma says holds for the later ones.
// ORACLE: -w
#include <stdio.h>

void absent_function(void);
#pragma weak absent_function
#pragma weak absent_variable
extern int absent_variable;

typedef struct __attribute__((packed)) packed packed;
struct packed { char tag; int value; };
struct __attribute__((aligned(32))) aligned;
struct aligned { char tag; };

typedef int __attribute__((aligned(1))) unaligned;
typedef int unaligned;

int main(void) {
  if (absent_function) absent_function();
  printf("%d\n", &absent_variable ? absent_variable : -1);
  printf("%zu %zu %zu\n", sizeof(packed), sizeof(struct aligned), _Alignof(unaligned));
  struct { unsigned narrow : 3; } bits = {5};
  printf("%d\n", (bits.narrow ?: bits.narrow) - 9 < 0);
}
