// ERRORS: -fsyntax-only -Wall
// What a faulty item declares or uses causes no further message, and the rest is still checked.

typedef struct { int x; int y[2; } Pair;
static int helper(int n) { return n; }
int limit = 1 +;

int f(Pair pair) {
    int unused_elsewhere = 1;
    int total = (limit + ;
    total += helper(unused_elsewhere) pair.x;
    total += pair.y[0];
    total += undeclared;
    if (total) goto done;
    while (total { done: total--; }
    return total total;
}
