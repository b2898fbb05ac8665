// Each kind of doubtful expression, beside the innocent code that looks most like it.

#include <stdbool.h>
#include <stdint.h>

#define SAME(a, b) ((a) == (b))
#define CHECK(condition) use(condition)
#define LIMIT 255

struct Flags { int flag : 1; unsigned level : 2; char name[4]; };
enum Color { RED, GREEN };
typedef enum { SMALL, LARGE } Size;
enum { ANONYMOUS };
void use(long);
bool ready(void);
void weak(void) __attribute__((weak));

void signs(int i, unsigned u, unsigned char byte, unsigned long size, long wide) {
    use(i < u);
    use(size != -1);
    use((i & 7) < u);
    use(byte < u);
    use(byte + 1 < size);
    use(wide < u);
    use(i == (u & 0xff));
    use((unsigned)i < u);
}

void limits(unsigned u, uint8_t byte, int i, bool truth, struct Flags *flags, float real) {
    use(u < 0);
    use(byte < 256);
    use(byte <= 255);
    use(byte <= LIMIT);
    use(truth == 2);
    use((i < 3) > 1);
    use((i & 8) == 4);
    use((i & 12) == 4);
    use(i != 1 || i != 2);
    use(i < 1 && i > 5);
    use(i > 1 && i < 5);
    use(i && !i);
    use(flags->level == flags->level);
    use(SAME(i, i));
    use(real != real);
    use(flags->name == 0);
    use(!flags->name);
    use(!&i);
    use(!weak);
    if (i | 4) use(0);
    if (i << 2) use(0);
}

void grouping(int a, int b, int c) {
    use(a && b || c);
    CHECK(a && b || c);
    use(a || b && "reason");
    use(a & b | c);
    use(a << b + c);
    use(a == b & b == c);
    use(!a & b);
    use(!a == !b);
    use(a + (b < c) ? 1 : 2);
    use(a + b < c ? 1 : 2);
    if ((a == b)) use(0);
}

void operators(int i, char c, bool truth, int *values, const char *text) {
    int array[4] = {0};
    use(i && 4);
    use(i && 1);
    use(~truth);
    use(ready() & ready());
    use(2 ^ 8);
    use(0x2 ^ 8);
    use(-1 << 2);
    use(4 << 30);
    use(1 << 31);
    use(*("text" + i));
    use(*(text + 'a'));
    use(values[c]);
    use(values[(unsigned char)c]);
    use(sizeof array / sizeof(long));
    use(sizeof array / (sizeof(long)));
    use(sizeof array / sizeof array[0]);
    use(sizeof(i++));
    use(*(int *)0);
    use(*(volatile int *)0);
    use(text - (const char *)0);
    use(*((int *)0 + i));
    use(*((char *)0 + i));
    i = i;
    i == 1;
    values[1];
    i + 1;
    (void)i;
}

void order(int i, int *values) {
    i = i++;
    values[i] = i++;
    use(i + (i = 1));
    i = (i++, i + 1);
    i = values[i++ && i];
    use(i ? i++ : i--);
    *values++ = i++;
}

void conversions(long wide, int i, unsigned u, double real, float single, struct Flags *flags) {
    short narrow = i;
    narrow = i & 0xff;
    narrow = (short)i;
    narrow += i;
    narrow = narrow + 1;
    i = wide;
    i = wide >> 40;
    u = i;
    i = u;
    u = -1;
    u = u + i;
    u += i;
    narrow = -narrow;
    i = real;
    i = 2.0;
    i = 2.5;
    single = real;
    single = 0.5;
    single = 0.1;
    single = i;
    single = narrow;
    single = 2147483647;
    flags->flag = 1;
    flags->level = 4;
    flags->level = 3;
    enum Color color = LARGE;
    color = ANONYMOUS;
    use(color == ANONYMOUS);
    use(single > 0);
}

void casts(const char *text, int (*function)(int)) {
    use(*(char *)text);
    use(*(const int *)text);
    use(*(const int *)(const void *)text);
    use(((int (*)(double))function)(1));
    use(((int (*)(unsigned))function)(1));
    ((void (*)(void))function)();
}

int *pointers(char *text, float single, int i) {
    char bytes[] = {200, 1};
    char number = 200;
    signed char bits = 0xc8;
    bool is_set = &i;
    use(text == '\0');
    text = '\0';
    use(single == 0.1);
    use(single == 0.5);
    use(sizeof(bytes + 1));
    use((int)(void *)text + number + bits + is_set);
    return (int[]){1};
}

typedef int Lanes __attribute__((vector_size(16)));
Lanes next_lanes(void);

Lanes masks(Lanes a, Lanes b) {
    return ~(a > b) & ((next_lanes() > a) | (next_lanes() == b));
}
