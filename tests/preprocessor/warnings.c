// GOLDEN: -fsyntax-only -Wall -Wundef

#define SAME(a) ( a + 1 )
#define SAME(a) (  a /* spacing does not count */ + 1 )
#define SAME(a) (a + 1)
#ifdef SAME extra
#endif
#if UNDEFINED || (1 || UNEVALUATED)
#endif
#warning it's a warning
#pragma message("two " "parts")
#pragma unheard of
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmacro-redefined"
#define SAME 2
#pragma clang diagnostic pop
#define SAME 3
