// Calls: variadic, old-style, inline and indirect.
// RUN: -w
#include <stdarg.h>

#include "check.h"

struct mixed { double real; long whole; };
struct three { float x, y, z; };
struct big { int cells[20]; };

static double sum_list(const char *format, va_list list) {
    double sum = 0;
    for (; *format; format++) switch (*format) {
        case 'i': sum += va_arg(list, int); break;
        case 'l': sum += va_arg(list, long long); break;
        case 'd': sum += va_arg(list, double); break;
        case 'L': sum += va_arg(list, long double); break;
        case 'p': sum += *va_arg(list, int *); break;
        case 'm': { struct mixed it = va_arg(list, struct mixed); sum += it.real + it.whole; break; }
        case 't': sum += va_arg(list, struct three).z; break;
        case 'b': sum += va_arg(list, struct big).cells[19]; break;
    }
    return sum;
}

static double sum_twice(const char *format, ...) {
    va_list list, copy;
    va_start(list, format);
    va_copy(copy, list);
    double sum = sum_list(format, list) + sum_list(format, copy);
    va_end(copy);
    va_end(list);
    return sum;
}

static double old_style();
static double old_style(letter, real, cells) char letter; float real; int cells[]; {
    return letter + real + cells[1];
}

inline int only_inline(void) { return 1; }
extern int only_inline(void);

extern inline __attribute__((gnu_inline, always_inline)) int abs(int value) { return 42; }

typedef union __attribute__((transparent_union)) { int *whole; float *real; } either;
static int deref(either pointer) { return *pointer.whole; }

static signed char narrow(int value) { return value; }
static _Bool is_odd(unsigned short value) { return value & 1; }
static int (*pick(void))(either) { return deref; }
static int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
static void nothing(void) { return (void)0; }
static int no_result(int *out) { *out = 3; }

int main(void) {
    int seven = 7, cells[] = {0, 3};
    struct mixed mixed = {0.5, 2};
    struct three three = {1, 2, 3};
    struct big big = {.cells[19] = 100};
    CHECK(sum_twice("ildLp", (char)1, 2LL, 3.0f, 4.0L, &seven) == 34);
    CHECK(sum_twice("iiiiiiiiil", 1, 1, 1, 1, 1, 1, 1, 1, 1, 1LL << 40) == 18 + 0x1p41);
    CHECK(sum_twice("dddddddtdd", 1., 1., 1., 1., 1., 1., 1., three, 1., 1.) == 24);
    CHECK(sum_twice("mtbmmmmmmi", mixed, three, big, mixed, mixed, mixed, mixed, mixed, mixed, 1) == 243);
    CHECK(old_style(1, 0.5f, cells) == 4.5);
    CHECK(OPAQUE(&old_style)(1, 0.5f, cells) == 4.5);
    CHECK(only_inline() == 1 && OPAQUE(&only_inline)() == 1);
    CHECK(OPAQUE(&abs)(-5) == 5);
    CHECK(deref(&seven) == 7 && pick()(&seven) == 7 && (**pick)()(cells + 1) == 3);
    CHECK(OPAQUE(&narrow)(0x1FF) == -1 && OPAQUE(&is_odd)(0xFFFF) == 1);
    CHECK(factorial(OPAQUE(10)) == 3628800);
    CHECK((nothing(), no_result(&seven), seven == 3));
}
