// Reads without a value, fall-through and recursion, on paths of every shape.

#include <setjmp.h>
#include <stdlib.h>

typedef float Vector __attribute__((vector_size(16)));
struct Pair { int a, b; };
enum Side { LEFT, RIGHT };
int test(void);
void fill(int *);
jmp_buf context;

int never_set(void) { int x; return x; }
int incremented(void) { int x; x++; return x; }
int through_a_pointer(void) { int *p; return *p; }
Vector accumulator(Vector v) { Vector sum; sum += v; return sum; }
struct Pair whole_struct(void) { struct Pair p; return p; }

int short_circuit(void) {
    int x;
    if (test() &&
        (x = test()))
        test();
    return x;
}

int one_case(int n) {
    int x;
    switch (n) {
    case 0: x = 1; break;
    case 1: break;
    default: x = 2;
    }
    return x;
}

int jumped_over(int n) {
    if (n)
        goto end;
    int x = 1;
end:
    return x;
}

int loop_runs_out(int n) {
    int x;
    while (test()) {
        if (n) { x = 1; break; }
    }
    return x;
}

int in_an_expression(int n) {
    int x;
    n ? (x = 1) : test();
    return x;
}

// None of these is certain to be wrong.
int correlated(int n) { int x; if (n) x = 1; test(); return n ? x : 0; }
int set_in_a_loop(int n) { int x; for (int i = 0; i < n; i++) x = i; return x; }
int by_address(void) { int x; fill(&x); return x; }
int by_member(void) { struct Pair p; p.a = 1; return p.a; }
int or_exit(int n) { int x; if (n) x = 1; else exit(1); return x; }
int or_unreachable(int n) { int x; if (n) x = 1; else __builtin_unreachable(); return x; }
int by_assembly(void) { int x; __asm__("" : "=r"(x)); return x; }
int unevaluated(void) { int x; (void)x; return (int)sizeof x; }
int constant_condition(void) { int x; do x = 1; while (0); if (1) return x; }
int returns_twice(void) { int x; if (setjmp(context)) return x; x = 1; fill(0); return 0; }
int computed(int n) { void *to = n ? &&a : &&b; int x; goto *to; a: x = 1; return x; b: return 0; }
int inner_block(int n) { int x; return ({ x = n; }) + 1 ? x : 0; }

int every_enumerator(enum Side side) {
    int x;
    switch (side) {
    case LEFT: x = 1; break;
    case RIGHT: x = 2; break;
    }
    return x;
}

int falls(int n) {
    switch (n) {
    case 0:
    case 1:
        test();
        __attribute__((fallthrough));
    case 2:
        if (test()) break;
    case 3:
        if (test()) { __attribute__((fallthrough)); } else return 1;
    case 4:
        abort();
    case 5:
    case 6:
        for (;;) if (test()) break;
    default:
        return 2;
    }
    return 0;
}

int for_ever(int n) { return n ? for_ever(n - 1) : for_ever(1); }
int comes_to_an_end(int n) { return n ? comes_to_an_end(n - 1) : 0; }

void look_at(const int *);
void lent(void) { int x; look_at(&x); }

_Noreturn void may_return(int n) { if (n) exit(n); }
_Noreturn void never_returns(int n) { while (1) if (n) abort(); }

void loops(int n) {
    for (int i = 0, j = 0; j < n; i++) test();
    for (int i = 0, j = 0; j < n; i++) j += test();
    for (int i = 0, j = 0; j < n; i++) if (test()) break;
    for (int i = 0; i < n; i++) { test(); i++; }
    for (int i = 0; i < n; i++) { test(); i += 2; }
}
