// Matrices as plain loops, and the memory that the generated cases run in.
#include "reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ARENAS = 17, BYTES = 24 << 10, GUARD = 4096 };
static const int SIZES[] = {1, 1, 2, 4, 8, 4, 8};

// Each arena lies between two pages that cannot be touched. `expected` has the same offsets.
static char *memory, expected[ARENAS * (GUARD + BYTES)];
static enum kind kinds[ARENAS];
static void *cleared;

static int arena_start(int arena) { return arena * (GUARD + BYTES); }

static long long get(const void *p, enum kind kind, int i) {
  switch (kind) {
  case S8: return ((signed char *)p)[i];
  case U8: return ((unsigned char *)p)[i];
  case S16: return ((short *)p)[i];
  case S32: return ((int *)p)[i];
  case S64: return ((long long *)p)[i];
  case F32: return ((float *)p)[i];
  case F64: return ((double *)p)[i];
  }
}

static void set(void *p, enum kind kind, int i, long long value) {
  if (kind == F32) ((float *)p)[i] = value;
  else if (kind == F64) ((double *)p)[i] = value;
  else memcpy((char *)p + i * SIZES[kind], &value, SIZES[kind]);
}

static int position(const struct layout *layout, int row, int column) {
  return layout->by_rows ? row * layout->stride + column : column * layout->stride + row;
}

void *place(int arena, enum kind kind, const struct layout *layout) {
  static int at_end[ARENAS];
  char *start = memory + arena_start(arena);
  int count = BYTES / SIZES[kind], used = position(layout, layout->rows - 1, layout->columns - 1) + 1;
  for (int i = 0; i < count; i++) set(start, kind, i, kind == U8 ? rand() % 3 : rand() % 5 - 2);
  kinds[arena] = kind;
  // A result that shares an operand's arena mostly goes to the same end, and so overlaps it.
  at_end[arena] ^= rand() % 4 == 0;
  return at_end[arena] ? start + (count - used) * SIZES[kind] : start;
}

void clear(void *operand) { set(operand, kinds[0], 0, 0); }

struct reference { int rows, columns; long long at[45][45]; };
#define EACH(m) for (int r = 0; r < (m)->rows; r++) for (int c = 0; c < (m)->columns; c++)

static Reference zeros(int rows, int columns) {
  Reference m = calloc(1, sizeof *m);
  m->rows = rows, m->columns = columns;
  return m;
}

Reference load(const void *p, enum kind kind, const struct layout *layout) {
  Reference m = zeros(layout->rows, layout->columns);
  EACH(m) m->at[r][c] = get(p, kind, position(layout, r, c));
  return m;
}

Reference transpose(Reference a) {
  Reference m = zeros(a->columns, a->rows);
  EACH(m) m->at[r][c] = a->at[c][r];
  return m;
}

Reference product(Reference a, Reference b) {
  Reference m = zeros(a->rows, b->columns);
  EACH(m) for (int k = 0; k < a->columns; k++) m->at[r][c] += a->at[r][k] * b->at[k][c];
  return m;
}

Reference scale(Reference m, int factor) {
  EACH(m) m->at[r][c] *= factor;
  return m;
}

Reference sum(Reference a, Reference b) {
  EACH(a) a->at[r][c] += b->at[r][c];
  return a;
}

Reference doubled_less_one(Reference m, int times) {
  EACH(m) for (int i = 0; i < times; i++) m->at[r][c] = 2 * m->at[r][c] - 1;
  return m;
}

Reference then_clear(Reference m, void *operand) {
  cleared = operand;
  return m;
}

void expect(Reference m, void *to, enum kind kind, const struct layout *layout) {
  for (int arena = 0; arena < ARENAS; arena++)
    memcpy(expected + arena_start(arena), memory + arena_start(arena), BYTES);
  if (cleared) clear(expected + ((char *)cleared - memory));
  cleared = 0;
  EACH(m) set(expected + ((char *)to - memory), kind, position(layout, r, c), m->at[r][c]);
}

extern void (*const cases[])(void);

int main(void) {
  memory = (char *)mmap(0, sizeof expected + GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + GUARD;
  for (int arena = 0; arena < ARENAS; arena++) mprotect(memory + arena_start(arena), BYTES, PROT_READ | PROT_WRITE);
  for (int number = 0; cases[number]; number++) {
    printf("case %d\n", number), fflush(stdout);
    cases[number]();
    for (int arena = 0; arena < ARENAS; arena++)
      for (int i = 0, start = arena_start(arena); i < BYTES / SIZES[kinds[arena]]; i++)
        if (get(memory + start, kinds[arena], i) != get(expected + start, kinds[arena], i))
          return fprintf(stderr, "element %d of arena %d is wrong\n", i, arena), 1;
  }
}
