// ORACLE: -std=gnu17
// ORACLE: -std=c23 -ffreestanding

#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

int printf(const char *, ...);

#define TYPE(value)                                                                                \
    _Generic(value, signed char: "signed char", unsigned char: "unsigned char", short: "short",    \
             unsigned short: "unsigned short", int: "int", unsigned: "unsigned", long: "long",     \
             unsigned long: "unsigned long", long long: "long long",                               \
             unsigned long long: "unsigned long long", float: "float", double: "double",           \
             long double: "long double")
#define SHOW(value) printf("%s: %s %La\n", #value, TYPE(value), (long double)(value))
#define RANGE(name) SHOW(name##_MIN), SHOW(name##_MAX)
#define PAIR(name, NAME) SHOW((name##_t)-1), SHOW((u##name##_t)-1), RANGE(NAME), SHOW(U##NAME##_MAX)
#define WIDTH(n) PAIR(int##n, INT##n), PAIR(int_least##n, INT_LEAST##n), SHOW(UINT##n##_C(1))
#define FLOATS(name) SHOW(FLT_##name), SHOW(DBL_##name), SHOW(LDBL_##name)

int main(void) {
    WIDTH(8), WIDTH(16), WIDTH(32), WIDTH(64), PAIR(intptr, INTPTR), PAIR(intmax, INTMAX);
    RANGE(CHAR), RANGE(SCHAR), RANGE(SHRT), RANGE(INT), RANGE(LONG), RANGE(LLONG), RANGE(PTRDIFF);
    RANGE(WCHAR), RANGE(WINT), RANGE(SIG_ATOMIC), SHOW(SIZE_MAX), SHOW(INT64_C(1)), SHOW(CHAR_BIT);
    SHOW(UCHAR_MAX), SHOW(USHRT_MAX), SHOW(UINT_MAX), SHOW(ULONG_MAX), SHOW(ULLONG_MAX);
    FLOATS(MIN), FLOATS(MAX), FLOATS(EPSILON), FLOATS(TRUE_MIN), FLOATS(MANT_DIG), FLOATS(DIG);
    FLOATS(MIN_EXP), FLOATS(MAX_EXP), FLOATS(MIN_10_EXP), FLOATS(MAX_10_EXP), FLOATS(DECIMAL_DIG);
    SHOW(FLT_RADIX), SHOW(FLT_ROUNDS), SHOW(FLT_EVAL_METHOD), SHOW(DECIMAL_DIG);
    SHOW((wchar_t)-1), SHOW((ptrdiff_t)-1), SHOW(sizeof(max_align_t)), SHOW(_Alignof(max_align_t));
    return 0;
}
