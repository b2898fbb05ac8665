// ORACLE: -w
// Each initializer is tried on a static and on an automatic object.
#include <stddef.h>
#include <stdio.h>

static void show(const char *text, const void *object, size_t size) {
  printf("%s:", text);
  for (size_t i = 0; i < size; i++) printf(" %02x", ((const unsigned char *)object)[i]);
  putchar('\n');
}

#define TRY(type, ...)                                                                            \
  {                                                                                               \
    static __typeof__(type) fixed = __VA_ARGS__;                                                  \
    __typeof__(type) local = __VA_ARGS__;                                                         \
    show(#__VA_ARGS__, &fixed, sizeof fixed);                                                     \
    show(#__VA_ARGS__, &local, sizeof local);                                                     \
  }

typedef short pair __attribute__((vector_size(4)));
struct point { short x, y; };
struct shape { struct point corners[2]; char name[4]; };
struct mixed { short a; struct { short b; union { short c; char d[2]; }; }; short e; };
struct flags { unsigned a : 4, b : 12; int c : 16; };
union either { struct point p; int whole; };
struct lanes { pair v; short after, last; };
static const struct point origin = {7, 8};
static struct { int count; short tail[]; } flexible = {3, {4, 5, 6}};

int main(void) {
  TRY(int, {1}) TRY(int, {}) TRY(int[], {1, 2, [5] = 3, 4}) TRY(char[], {[2] = 1, [0] = 2})
  TRY(char[], "ab") TRY(char[2], "ab") TRY(char[5], {"ab"}) TRY(wchar_t[], L"é")
  TRY(char[][3], {"a", "bc", [0][2] = 'z'}) TRY(short[][2], {1, 2, 3}) TRY(short[2][2], {{1}, 2})
  TRY(char[8], {[1 ... 6] = 1, [3] = 2}) TRY(char[2][3], {[0 ... 1][1 ... 2] = 5})
  TRY(struct point[], {[0 ... 2] = {1, 2}, [1].y = 9}) TRY(struct point[2], {origin, 1})
  TRY(struct point, (struct point){1, 2}) TRY(struct point, {.y = 1, .x = 2, 3})
  TRY(struct shape, {1, 2, 3, 4, "abc"}) TRY(struct shape, {.corners[1] = 5, 6, 'x'})
  TRY(struct shape, {{{1, 2}, {3, 4}}, .corners[0] = {9}}) TRY(struct shape, {name: "n"})
  TRY(struct mixed, {1, 2, 3, 4}) TRY(struct mixed, {.c = 1, 2}) TRY(struct mixed, {.d[1] = 1, 2})
  TRY(struct flags, {1, 2, -3}) TRY(struct flags, {.b = 4095, .a = 17, .b = 1})
  TRY(union either, {.whole = -1, .p.y = 1}) TRY(union either, {.p.x = 1, .p.y = 2})
  TRY(pair, {1}) TRY(struct lanes, {{1, 2}, 3}) TRY(struct lanes, {1, 2, 3})
  TRY(_Complex float, {1, 2}) TRY(pair, (pair){1, 2} * 3)
  show("flexible", &flexible, sizeof flexible + 3 * sizeof(short));

  struct point changed = {1, 2};
  struct shape partly = {.corners[0] = changed, .corners[0].y = 5};
  printf("%d\n", partly.corners[0].y);
}
