// RUN(x86_64): -w
// Valid C that looks like a common mistake, such as a missing semicolon or an unknown type.

typedef char T;

// Specifiers may follow a body, even where a type comes soon after.
struct Aligned { char c; } _Alignas(long) aligned;
enum { ONE = 1 } const; int after_enum;
struct Named { int a; } const static typedef_free = {2};
void takes(struct Parameter { int a; } const, int);
_Static_assert(_Generic(0, struct Association { int a; } const: 0, int: 1), "");

// An unknown attribute may hold any balanced tokens.
[[unknown::attribute(a; if {b;} [c] (d;))]] T attributed;

// What follows an index is a value, not the arguments of a call.
int table[] = {[1] (T)3, [2] (int){4}};

int *_Nullable_result nullable;

int main(void) {
    for (_Static_assert(sizeof(T) == 1, "");;)
        break;
    struct { int a; }
    T = {5}, *p = &T;
    int product = p->a *
        T.a;
    return !(product == 25 && table[1] + table[2] == 7 && typedef_free.a == 2 * ONE);
}
