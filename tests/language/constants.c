// ORACLE: -std=gnu23 -w
#include <stddef.h>
#include <stdio.h>

#define SHOW(value) printf("%s: %d\n", #value, (int)(value))
#define KIND(x) _Generic((x), nullptr_t: 1, void *: 2, int *: 3, default: 4)
#define IS_CONSTANT(x) (KIND(1 ? (void *)((long)(x) * 0) : (int *)8) == 3)

static nullptr_t pass(nullptr_t nothing) { return nothing; }

int main(void) {
  nullptr_t nothing = pass(0);
  int *pointer = nothing;
  void (*function)(void) = nullptr;
  SHOW(KIND(nullptr)), SHOW(KIND(nothing)), SHOW(KIND(1 ? nothing : pointer)), SHOW(KIND((void *)nothing));
  SHOW(pointer == nothing), SHOW(nothing == 0), SHOW(!function), SHOW((bool)nothing), SHOW(sizeof nothing);

  const int n = 4;
  constexpr int k = 4;
  int variable[3][n], fixed[3][k], sized[3][sizeof n], i = 0;
  SHOW(sizeof variable[i++]), SHOW(i), SHOW(sizeof fixed[i++]), SHOW(sizeof sized[i++]), SHOW(i);
  SHOW(__builtin_types_compatible_p(int[n], int[5])), SHOW(__builtin_types_compatible_p(int[k], int[5]));
  SHOW(IS_CONSTANT(n)), SHOW(IS_CONSTANT(k)), SHOW(IS_CONSTANT(4));

  // Where a constant is required, the variable still folds.
  static int kept[n];
  int listed[n] = {1, 2};
  struct { int bits : n, parts[n]; } record;
  enum { COUNT = n };
  switch (COUNT) case n: SHOW(sizeof kept + sizeof listed + sizeof record);

  SHOW(__STDC_EMBED_NOT_FOUND__), SHOW(__STDC_EMBED_FOUND__), SHOW(__STDC_EMBED_EMPTY__);
}
