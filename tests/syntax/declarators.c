// GOLDEN: -fsyntax-only -w
// Each declarator gives the type that is spelled out, step by step, with typedefs.

#define SAME(a, b) _Static_assert(__builtin_types_compatible_p(a, b), #a " is " #b)

typedef int *Pointer;
typedef int Row[3];
typedef int Function(void);
typedef Pointer Pointers[3];
typedef Row *RowPointer;
typedef Row Grid[2];
typedef Function *Callback;
typedef Callback Callbacks[4];
typedef Callback Chooser(int);
typedef const Pointer *PointerToConstant;

int *a[3], (*b)[3], c[2][3], (*d)(void), (*e[4])(void), (*f(int))(void), *const *g, ((h));
SAME(typeof(a), Pointers);
SAME(typeof(b), RowPointer);
SAME(typeof(c), Grid);
SAME(typeof(d), Callback);
SAME(typeof(e), Callbacks);
SAME(typeof(f), Chooser);
SAME(typeof(g), PointerToConstant);
SAME(typeof(h), int);

SAME(int *[3], Pointers);
SAME(int (*)[3], RowPointer);
SAME(int ([2])[3], Grid);
SAME(int (*[4])(void), Callbacks);
SAME(int (*(int))(void), Chooser);
SAME(int ((void)), Function);

// In a parameter, a typedef name in parentheses is a parameter list.
SAME(void (int (Pointer)), void (int (*)(Pointer)));
SAME(void (int (name)), void (int));
SAME(void (int ()), void (int (*)()));
SAME(void (int [static const 3], int [*], int n, int [restrict n]), void (int *, int *, int, int *));

// Specifiers come in any order.
long static const unsigned long int i;
int typedef Late;
_Atomic(int) j;
int _Atomic k, *_Atomic l;
_Alignas(16) char m;
char _Alignas(long) n;
SAME(typeof(i), unsigned long long);
SAME(typeof(&j), typeof(&k));

struct Bits { int a : 1, : 2, b : 3; unsigned : 0; ; _Static_assert(1, ""); struct { int c; }; };
int digraphs<:2:> = <% 1, 2 %>;
;
