// Products, sums and transposes of matrices, each compared with the same in plain loops.
#include <stdint.h>
#include <stdio.h>

#define CHECK(name, T, R, N, C)                                                          \
    typedef T name##_left __attribute__((matrix_type(R, N)));                            \
    typedef T name##_right __attribute__((matrix_type(N, C)));                           \
    typedef T name##_result __attribute__((matrix_type(C, R)));                          \
    __attribute__((noinline)) name##_result name(name##_left a, name##_right b, T k) {   \
        return __builtin_matrix_transpose(a * b) * k + k;                                \
    }                                                                                    \
    static int name##_faults(void) {                                                     \
        name##_left a;                                                                   \
        name##_right b;                                                                  \
        for (int n = 0; n < N; n++) {                                                    \
            for (int r = 0; r < R; r++) a[r][n] = (T)(next() % 5);                       \
            for (int c = 0; c < C; c++) b[n][c] = (T)(next() % 7 - 3);                   \
        }                                                                                \
        name##_result result = name(a, b, 2);                                            \
        int faults = 0;                                                                  \
        for (int r = 0; r < R; r++)                                                      \
            for (int c = 0; c < C; c++) {                                                \
                int sum = 0;                                                             \
                for (int n = 0; n < N; n++) sum += (int)a[r][n] * (int)b[n][c];          \
                faults += result[c][r] != (T)(sum * 2 + 2);                              \
            }                                                                            \
        return faults;                                                                   \
    }

static volatile uint32_t state = 1;
static int next(void) { return (state = state * 1103515245 + 12345) >> 16; }

CHECK(floats, float, 4, 4, 4)
CHECK(odd_floats, float, 7, 9, 5)
CHECK(doubles, double, 3, 5, 2)
CHECK(words, int32_t, 6, 3, 8)
CHECK(halves, int16_t, 9, 4, 3)
CHECK(bytes, int8_t, 17, 2, 2)
CHECK(longs, int64_t, 2, 3, 2)

int main(void) {
    int faults = floats_faults() + odd_floats_faults() + doubles_faults() + words_faults()
        + halves_faults() + bytes_faults() + longs_faults();
    printf("%d faults, %.2f\n", faults, 1.25);
    return faults != 0;
}
