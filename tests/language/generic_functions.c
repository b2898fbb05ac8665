// RUN: -std=c99 -Wall -Wextra -Werror
#include <assert.h>

static auto twice(auto x) { return x + x; }
static void swap(auto *a, auto *b) {
  const auto old = *a;
  *a = *b, *b = old;
}
static auto *last(auto (*array)[3]) { return &(*array)[2]; }
static auto sum(const auto values[], int count) {
  auto total = values[0];
  while (--count) total += values[count];
  return total;
}
static auto apply(auto (*function)(int), auto x) { return function(x); }
static double half(int x) { return x / 2.0; }
static auto factorial(auto n) {
  if (n < 2) return n;
  return n * factorial(n - 1);
}
// Each list of types has its own static variables.
static int calls(auto x) {
  static int count;
  return (void)x, ++count;
}
// A branch that a constant rules out is not checked, so this stops at a pointer to a number.
static auto innermost(auto pointer) {
  if (__builtin_classify_type(*pointer) == 5)
    return innermost(*pointer);
  else
    return *pointer;
}
static int is_entered(auto x) {
  switch (x) {
    if (sizeof x > 100) {
    case 1: return 1;
    }
  }
  return 0;
}
static auto first_member(auto record) { return record.first; }
static int hidden = 1;
static int reads_file_scope(auto x) { return hidden + x; }
auto external(int x) { return x * 0.5f; }

int main(void) {
  auto small = twice((char)100);
  assert(small == 200 && sizeof twice(1.5f) == sizeof(float) && twice(1.25) == 2.5);
  long a = 1, b = 2, list[3] = {3, 4, 5};
  swap(&a, &b);
  auto *pointer = last(&list);
  assert(a == 2 && b == 1 && *pointer == 5 && sum(list, 3) == 12 && sum("\1\2", 2) == 3);
  assert(apply(half, 3) == 1.5 && factorial(20LL) == 2432902008176640000 && factorial(3.0) == 6);
  assert(calls(1) == 1 && calls(1.0) == 1 && calls(2) == 2);
  auto outer = &pointer;
  assert(innermost(&outer) == 5 && is_entered(1) && !is_entered(2) && external(3) == 1.5f);
  {
    struct pair { char first; } x = {1};
    assert(first_member(x) == 1);
  }
  struct pair { double first; } y = {2.5};
  int hidden = 10;
  assert(first_member(y) == 2.5 && reads_file_scope(hidden) == 11);
}
