// RUN(armhf): -mfpu=vfpv3-d16
// Without NEON each element takes a word, and the last arguments are on the stack.
typedef signed char bytes __attribute__((matrix_type(2, 2)));
typedef short halves __attribute__((matrix_type(1, 2)));

__attribute__((noinline)) static int last(const volatile bytes *b, const volatile halves *h) {
    return (*b)[1][1] * 10 + (*h)[0][1];
}

__attribute__((noinline)) int take(long long first, long long second, bytes b, halves h) {
    return last(&b, &h);
}

int main(void) {
    static volatile int one = 1;
    bytes b = {0};
    halves h = {0};
    b[1][1] = 4 * one;
    h[0][1] = 2 * one;
    return take(0, 0, b, h) != 42;
}
