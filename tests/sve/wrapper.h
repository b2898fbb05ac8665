/* What exercise.c and the wrappers agree on. BYTES, the length of a vector, is given with -D. */

/* The memory lies low enough for addresses in 32-bit lanes. */
enum { PAGE = 0x30000000, PAGE_SIZE = 4096, SLOT = 4 * BYTES, MOST_ARGUMENTS = 16 };

struct call {
  const char *label, *elements;
  void (*run)(char *out, char *in);
};
