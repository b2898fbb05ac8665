// ERRORS: -fsyntax-only

return 0;
int object { 1; }
int braces { }
42;
struct S { 1; int kept; };

void f(int n) {
    if (n) n++; n--; else n = 0;
    while (n) int inside;
    int nested(void) { return 1; }
    n = 1 +
#pragma pack(1)
        2;
    if (n)
}
