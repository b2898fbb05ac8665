// ERRORS: -fsyntax-only
// Each missing `;` is one error, just after the token that it should follow.

int first
int second(void)
int third;
struct Point { int x, y; }
int after_struct(void);
struct Size { int width int height; };

int f(int n) {
    int a = 1
    int b = 2;
    a = b
    b = n;
    do n--; while (n)
    for (int i = 0; i < n i++) a++;
    if (a) return a
    else b = 0;
    return a + b
}
