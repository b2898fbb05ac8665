/* Each case leaves its buffer only if `bad` is 1. Its comment is from the report. */
#include <arm_sve.h>
#include <stdlib.h>

static volatile int sink;

int main(int count, char **words) {
  int bad = atoi(words[1]), *heap = calloc(6, sizeof *heap);
  svbool_t lanes = svwhilelt_b32(0, 3 + bad);
  svint32_t even = svindex_s32(0, 2);
  for (int which = 0; which < 5; which++) switch (which) {
  case 0: sink = svaddv(lanes, svld1(lanes, heap + 3)); break; // READ of size
  case 1: svst1(lanes, heap + 3, even); break; // WRITE of size
  case 2: sink = svaddv(lanes, svget2(svld2(lanes, heap), 1)); break; // heap-buffer-overflow
  case 3: sink = svaddv(lanes, svld1_gather_index(lanes, heap, even)); break; // READ of size
  case 4: svst1_scatter_index(lanes, heap, even, even); break; // WRITE of size
  }
}
