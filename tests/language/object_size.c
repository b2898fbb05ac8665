// ORACLE: -Wno-array-bounds
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define SHOW(size) printf("%s: %td\n", #size, (ptrdiff_t)(size))
#define ALL(p)                                                          \
  SHOW(__builtin_object_size(p, 0)), SHOW(__builtin_object_size(p, 1)), \
      SHOW(__builtin_object_size(p, 2)), SHOW(__builtin_object_size(p, 3))

struct record { char name[12]; struct { short low, high; } range[3]; char tail[4]; } record;
struct packet { int count; short words[] __attribute__((counted_by(count))); };
char grid[3][5];

__attribute__((noinline, alloc_size(1, 2))) void *allocate(size_t count, size_t size) {
  return calloc(count, size);
}

__attribute__((noinline)) static size_t member(int a, void *const p __attribute__((pass_object_size(1))), int b) {
  return __builtin_object_size(p, 1) + a * b;
}

__attribute__((noinline)) static size_t relay(void *const p __attribute__((pass_object_size(0)))) {
  return member(0, p, 0);
}

int main(void) {
  struct record *volatile hidden = &record, *p = hidden;
  ALL(&record), ALL(record.name), ALL(&record.name[5]), ALL(record.name + 12);
  ALL(record.range), ALL(&record.range[1]), ALL(&record.range[1].high), ALL(record.tail);
  ALL(grid), ALL(grid[1]), ALL(&grid[1]), ALL(&grid[1][2]), ALL("text");
  ALL(p->name), ALL(p->tail), ALL(&p->range[2].low);
  SHOW(__builtin_object_size((char *)&record.tail - 24, 1));
  SHOW(member(2, record.name, 50)), SHOW(member(0, hidden, 0)), SHOW(relay(record.name));

  char *const block = allocate(3, 7);
  SHOW(__builtin_object_size(block, 0)), SHOW(__builtin_object_size(block + 4, 1));
  volatile size_t count = 9;
  char *varying = allocate(count, 2);
#ifdef __OPTIMIZE__
  if (__builtin_dynamic_object_size(varying + 1, 0) != 17) return 1;
#endif
  struct packet *volatile made = calloc(1, 64), *packet = made;
  packet->count = 6;
  SHOW(__builtin_dynamic_object_size(packet->words, 1));
  SHOW(__builtin_dynamic_object_size(&packet->words[2], 1));
}
