// RUN(x86_64): -w
// Each value differs from what any other grouping gives.

#define IS(expression, value) _Static_assert((expression) == (value), #expression)
#define CHECK(condition) if (!(condition)) return __LINE__

IS(2 + 3 * 4, 14);
IS(20 - 6 / 2 % 2, 19);
IS(20 - 5 - 3, 12);
IS(64 / 4 / 2, 8);
IS(1 << 2 + 1, 8);
IS(64 >> 2 >> 1, 8);
IS(3 < 1 << 2, 1);
IS(3 > 2 == 1, 1);
IS(0 == 1 < 0, 1);
IS(2 & 2 == 2, 0);
IS(3 ^ 1 & 2, 3);
IS(1 | 1 ^ 1, 1);
IS(0 && 0 | 1, 0);
IS(1 || 0 && 0, 1);
IS(1 || 0 ? 5 : 6, 5);
IS(1 ? 2 : 0 ? 3 : 4, 2);
IS(1 ? 0 ? 5 : 6 : 7, 6);
IS(0 ?: 8 ?: 9, 8);
IS(-1 + 2, 1);
IS(!0 * 5, 5);
IS(~0 & 6, 6);
IS(- - 3, 3);
IS((unsigned char)255 + 1, 256);
IS((unsigned char)-1 / 5, 51);
IS(sizeof(char) - 1, 0);
IS(sizeof(char) * 2, 2);
IS(sizeof (char){0} + 1, 2);
IS(sizeof (char[3]){1}[0], 1);
IS(sizeof -(char)1, sizeof(int));
IS(sizeof("ab")[0], 1);
IS(sizeof "ab" "c" + 1, 5);
IS(sizeof sizeof 1, sizeof(sizeof(char)));
IS(__extension__ 1 + __extension__ __extension__ 2, 3);

int main(void) {
    int a, b, c[3] = {10, 20, 30}, *p = c;
    a = b = 3;
    a += b *= 2;
    CHECK(a == 9 && b == 6);
    a = 1, b = 2;
    CHECK(a == 1 && b == 2);
    a = 0 ? 1 : 2;
    b = a ? a = 7, 8 : 9;
    CHECK(a == 7 && b == 8);
    CHECK(*p++ == 10 && *p == 20);
    CHECK(++*p == 21 && -p[1] == -30);
    CHECK(a+++b == 15 && a == 8);
    CHECK(&c[2] - c == 2);
    CHECK((struct { int x; int y; }){.y = 2}.y * 3 == 6);
    // An `else` belongs to the nearest `if`.
    a = 0;
    if (a) if (b) a = 1; else a = 2;
    CHECK(a == 0);
    if (b) if (a) a = 1; else if (a) a = 2; else a = 3; else a = 4;
    CHECK(a == 3);
    return 0;
}
