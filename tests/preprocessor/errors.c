// ERRORS: -fsyntax-only -ferror-limit=0

#defien X
#define
#define F(a, a)
#define G(a b)
#define H(a) #b
#define I(a) a ##
#define J(...) __VA_OPT__(
#if 1 +
#elif 1 / 0
#elif 1 2
#elif ABSENT(1)
#elif 1.5
#else
#else
#endif
#endif
#line x
#include nothing
#error don't go on
#define PAIR(a, b)
PAIR(1) PAIR({1, 2}, 3)
#define CAT(a, b) a ## b
int CAT(x, =) 1;
#pragma GCC poison gets
int gets;
#pragma GCC error "stop" " here"
int no_break_space; “
#if 1
PAIR(
/* never closed
