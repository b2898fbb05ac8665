// ERRORS: -fsyntax-only

int g(int, int);
int table[3 = {1, 2, 3};
int list[] = {1, 2 3};
enum Color { RED; GREEN };
int unclosed(int a, int b { return a; }

void f(int n, int *p) {
    g(n, 2;
    g(n, 2));
    n = p[1);
    if (n > 0 {
        n = 0;
    } else {
        n = 1;
    }
    while n > 0 n--;
    n = n ? 1;
    do n++; until (n);
}
}
int fine;
