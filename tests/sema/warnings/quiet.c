// GOLDEN: -fsyntax-only -Wall -Wextra -Werror
// Sound code that looks like the mistakes next door.
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum side { LEFT, RIGHT };
struct old_flexible { int count, items[1]; };

int covered(enum side side) { switch (side) { case LEFT: return 1; case RIGHT: return 2; } }
int endless(void) { for (;;) {} }
int exits(int n) { if (n) return 1; else exit(1); }
int asserts(int n) { if (n) return 1; assert(0); }
int repeats(int n) { do { if (n--) return 1; } while (1); }
long shifted(int n) { return sizeof n > 4 ? n << 40 : n; }
int *past_end(struct old_flexible *p) { static int cells[2]; p->items[5] = 0; return &cells[2]; }

void formats(uint64_t wide, size_t size, char c, __attribute__((unused)) int spare) {
  unsigned char all_ones = -1;
  char word[8];
  printf("%" PRIu64 " %zu %c %*.*f %% %p %hhx\n", wide, size, c, 1, 2, 3.0f, (void *)word, all_ones);
  if ((size = scanf("%7[^]a] %*d %c", word, &c))) (void)size;
}

struct handlers { void (*fail)(int, int) __attribute__((noreturn)); };
int ends_in_a_callback(struct handlers *handlers) { handlers->fail(1, 2); }

__attribute__((deprecated)) int older(void);
__attribute__((deprecated)) int old(void) { return older(); }

enum season { SUMMER, SEASON_COUNT __attribute__((unused)) };
void without_the_count(enum season season) { switch (season) { case SUMMER: break; } }
