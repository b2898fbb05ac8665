/* Calls the functions of sve.ll or x86.ll. Each makes the first `count` lanes active. */
#include <stdlib.h>

void load_masked(int *, long count), store_masked(int *, long count);
void load_pairs(int *, long count), load_first(int *, long count);
void gather(int *, long count), scatter(int *, long count);

int main(int count, char **words) {
  int bad = atoi(words[1]), *heap = calloc(6, sizeof *heap);
  for (int which = 0; which < 6; which++) switch (which) {
  case 0: load_masked(heap + 3, 3 + bad); break; // READ of size 4
  case 1: store_masked(heap + 3, 3 + bad); break; // WRITE of size 4
  case 2: load_pairs(heap, 3 + bad); break; // READ of size 8
  case 3: load_first(heap + 5 + bad, 4); break; // heap-buffer-overflow
  case 4: gather(heap + 4, 3 + bad); break; // 8 bytes to the left
  case 5: scatter(heap, 3 + bad); break; // WRITE of size 4
  }
  free(heap);
}
