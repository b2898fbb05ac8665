// RUN(x86_64): -w
// A name is a type or a value according to the declarations in scope, to the very token.

typedef char T;
typedef short U;

#define IS_TYPE(name) _Static_assert(sizeof(name *) == sizeof(void *), #name)
#define CHECK(condition) if (!(condition)) return __LINE__

// Tags, members and labels have name spaces of their own.
struct T { T T; U U : 3; T (*next)(U U); };
union U { int T, U; };
_Static_assert(__builtin_offsetof(struct T, T) == 0, "");

// A parameter hides a type from the end of its declarator to the end of the list.
int first_element(T T, int a[T], U b);
int takes_function(int(T), T);
IS_TYPE(T);

// Only the list next to the name is in scope in the body.
static long identity(long x) { return x; }
static long (*picks(int U))(long T) { T c = U * 2; return c == 4 ? identity : 0; }
IS_TYPE(U);

static int old_style(a, b) T a; U *b; { int T = a; return T * *b; }

// A typedef is visible from the end of its own declarator.
typedef int A, Pair[sizeof(A *) / sizeof(A *) + (A)1], Function(A, A *);
_Static_assert(sizeof(Pair) == 2 * sizeof(int), "");

static int in_one_declaration(int x) {
    int before = sizeof(T), T = sizeof(T), product = (T) * x, difference = (T) - 1;
    CHECK(before == 1 && T == sizeof(int) && product == 4 * x && difference == 3);
    int U[2] = {5, 6}, element = (U[1] + 1);
    CHECK(element == 7);
    return 0;
}

static int redeclared(void) {
    { T T = 3; CHECK(T * 2 == 6); }
    { const T (T) = 4; CHECK(T == 4); }
    { unsigned T = 5; CHECK(sizeof T == sizeof(int)); }
    { typedef long T; CHECK(sizeof(T) == sizeof(long)); }
    { T *T = 0; CHECK(sizeof(T) == sizeof(void *)); }
    { T (x); CHECK(sizeof x == 1); }
    IS_TYPE(T);
    return 0;
}

static int enumerators(int x) {
    { enum { V = sizeof(T), T = V + 1, W = (T) * 2 }; CHECK(W == 4); }
    { int y = sizeof(enum { T = 7 }) + (T) * x; CHECK(y == 4 + 7 * x); }
    { struct { enum { U = 2 } e; int a[(U) * 3]; } s; CHECK(sizeof s.a == 6 * sizeof(int)); }
    IS_TYPE(T);
    IS_TYPE(U);
    return 0;
}

static int statements(int x) {
    int sum = 0;
    for (int T = 0; T < 3; T++)
        if (T) sum += (T) * x;
        else sum += (T) - 1;
    T after_loop = sum;
    CHECK(after_loop == 3 * x - 1);
    if (!x) for (int T = 0;;) break;
    else sum = (T) - 1;
    CHECK(sum == -1);
    if (sizeof(enum { T = 5 }) == 0) sum = sizeof(enum { U = 1 });
    else sum = (T) * (U) + 1;
    CHECK(sum == 5);
    do sum = sizeof(enum { T = 9 }); while ((T) 0);
    sum = ({ int T = 6; (T) * 2; }) + (T) + 1;
    CHECK(sum == 13);
    IS_TYPE(T);
    IS_TYPE(U);
    return 0;
}

static int other_name_spaces(void) {
    struct T s = {.T = 2, U: 1}, *p = &s;
    void *target = &&U;
    CHECK(p->T * s.
          U == 2);
    goto T;
T:
    goto *target;
    return __LINE__;
U: {
    T c = 0;
    return c;
}
}

int main(void) {
    U three = 3;
    CHECK(picks(2)(9) == 9);
    CHECK(old_style(2, &three) == 6);
    return in_one_declaration(3) ?: redeclared() ?: enumerators(3) ?: statements(2)
        ?: other_name_spaces();
}
