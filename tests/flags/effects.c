/* Something for each flag to act on. See effects.rs. */
#ifdef __ASSEMBLER__
nop
#elif defined TEXT
#include <stddef.h>
#ifdef MISSING
#include "missing.h"
#endif
__FILE__ ??= /* A comment. */
#elif defined TRIVIAL
int main(void) {}
#elif defined MISTAKES
typedef float floats __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));
floats convert(ints lanes) { return lanes; }
static void unused(void) { int zero[0] = {one}, two = two_more; }
#else
typedef float matrix __attribute__((matrix_type(4, 4)));
typedef float wide __attribute__((matrix_type(4, 2)));
enum small { ONLY } small;
int tentative;
extern __thread int own;
char letter = -1;
double sqrt(double);
void *memcpy(void *, const void *, __SIZE_TYPE__);
void fill(char *);

inline int twice(int x) { return 2 * x; }
int integers(int *p, short *q, char c) { return *p = 1, *q = 2, twice(*p + c) + p[own + 1]; }
double reals(double a, double b) { return sqrt(a * b + a) / 3; }
void product(matrix *c, matrix *a, matrix *b) { *c = *a * *b + *c; }
void shared(matrix *c, matrix *d, matrix *a) { *d = *c = *a * *a; }
void changed(matrix *c, matrix *a) { matrix old = *a; fill(0), *c = old * old; }
float element(wide *m) { return (*m)[1][1]; }
void straight(float *restrict to, float *from) { to[0] = from[0] + 1, to[1] = from[1] + 1, to[2] = from[2] + 1, to[3] = from[3] + 1; }

void loop(int *restrict to, int *from, int count) {
  for (int i = 0; i < count; i++) to[i] += from[i];
}

static void release(int *held) { fill((char *)held); }

void frames(void) {
  __attribute__((cleanup(release))) int held;
  char tag[4];
  fill(tag), memcpy(tag, "abc", 4), fill(tag);
}

int add(_Atomic int *counter) { return ++*counter; }
struct last { int size, items[2]; };
long room(struct last *p) { return __builtin_object_size(p->items, 1); }

void hinted(float *to, float *from, int count) {
#pragma omp simd
  for (int i = 0; i < count; i++) to[i] = from[i] + 1;
}
#endif
