// ERRORS: -fsyntax-only

typedef int T;
struct S { int member; };
int g(int, int);
int for;
int parameters(int a, );

void f(int n, struct S *s) {
    n = ;
    n = 1 + * ;
    g(n, );
    g(int, 2);
    n = sizeof int;
    *s = {1};
    s->;
    n = (int x) 1;
    n = n @ 2;
    goto 3;
    __asm__(nop);
    if (n) n = ; else n = / 2;
    if () n++;
    n = _Generic(n, 1: 2);
}
