// RUN(armhf): -mfpu=vfpv3-d16
// Without NEON, a vector after `...` still has its lanes side by side.
#include <stdarg.h>

typedef short four __attribute__((vector_size(8)));
typedef signed char sixteen __attribute__((vector_size(16)));

__attribute__((noinline)) int sum(int first, ...) {
    va_list list;
    va_start(list, first);
    first += va_arg(list, four)[3];
    first += va_arg(list, sixteen)[15];
    first += va_arg(list, int);
    va_end(list);
    return first;
}

int main(void) {
    sixteen bytes = {0};
    bytes[15] = 100;
    return sum(1, (four){9, 9, 9, 20}, bytes, 4000) != 4121;
}
