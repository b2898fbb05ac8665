// What C does not call constant, but clang folds in the initializer of a static object.
// ORACLE: -w
#include "check.h"

#define SHOW(...) do { static const double folded = (__VA_ARGS__); printf("%s: %g\n", #__VA_ARGS__, folded == folded ? folded : -7); } while (0)
#define SHOW_COMPLEX(...) SHOW(__real__(__VA_ARGS__)); SHOW(__imag__(__VA_ARGS__))
#define SHOW_LANES(...) do { static const ints v = (__VA_ARGS__); printf("%d %d %d %d\n", v[0], v[1], v[2], v[3]); } while (0)

typedef int ints __attribute__((vector_size(16)));
struct pair { short a, b; };

int strcmp(const char *, const char *);
int x, y, row[4];
const int two[] = {2}, primes[] = {2, 3, 5};
const double minus[] = {-1.5};
const char text[8] = "abcd", *const pointer = "hello";
const struct { int a, low : 3, high : 9; unsigned unset : 4; } bits = {1, -2, 77};
const _Complex double numbers[] = {1.0 + 2.0i};

struct pair chosen = two[0] ? (struct pair){1, 2} : (struct pair){3, 4};
struct pair sequenced = (0, (struct pair){5, 6});
struct pair reread = __builtin_bit_cast(struct pair, 0x70008);
int *indexed = &row[two[0]], *either = &x ?: 0, *promised = __builtin_assume_aligned(row, 4);
const char *found = __builtin_strchr(text, 'c'), *rounded = __builtin_align_up((char *)row + 1, 4);

int main(void) {
    printf("%d %d %d %d %s\n", chosen.b, sequenced.a, reread.a, reread.b, found);
    CHECK(indexed == row + 2 && either == &x && promised == row && rounded == (char *)(row + 1));
    SHOW(&x == &y);
    SHOW(&row[1] != &x);
    SHOW("abc" == "abd");
    SHOW(__builtin_is_aligned(row + 1, 4));
    SHOW(primes[two[0]]);
    SHOW(bits.low * 1000 + bits.high + bits.unset);
    SHOW(__builtin_strlen(text) * 10 + __builtin_strlen(pointer + 2));
    SHOW(strcmp(text, "abce") < 0);
    SHOW(__builtin_strcmp("\xff", "a") > 0);
    SHOW(__builtin_strncmp("ab", "ac", 1));
    SHOW(__builtin_memcmp("a\0b", "a\0a", 3) > 0);
    SHOW(__builtin_memchr("abc", 'c', 2) == 0);
    SHOW(__builtin_strchr(text, 0) - text);
    SHOW(__builtin_fabs(minus[0]) + __builtin_abs(-two[0]));
    SHOW(__builtin_fpclassify(0, 1, 2, 3, 4, minus[0]));
    SHOW(__builtin_bit_cast(int, (struct pair){1, 2}));
    SHOW(({ 1; 2; }));
    SHOW(__builtin_strlen(__builtin_FILE_NAME()));

    struct pair local[2];
    SHOW((char *)&local[1].b - (char *)local);
    SHOW(&local[0] < &local[1]);
    SHOW(local != 0);

    SHOW_LANES((ints){1, 2, 3, 4} > (ints){2, 2, 2, 2});
    SHOW_LANES(__builtin_shufflevector((ints){1, 2, 3, 4}, (ints){5, 6, 7, 8}, 0, 4, 1, 7));
    SHOW(__builtin_reduce_add((ints){1, 2, 3, 4}) + __builtin_reduce_min((ints){1, -2, 3, 4}));

    SHOW_COMPLEX(numbers[0] * 2);
    SHOW_COMPLEX(__builtin_complex(__builtin_inf(), __builtin_nan("")) * (3.0 - 1.0i));
    SHOW_COMPLEX((1.0 - 2.0i) / (0.0 + 0.0i));
    SHOW_COMPLEX((1e300 + 2e300i) / (1e300 + 1e300i));
    SHOW_COMPLEX((1.0 + 2.0i) / __builtin_complex(__builtin_inf(), __builtin_inf()));
    SHOW_COMPLEX(__builtin_complex(__builtin_inf(), __builtin_nan("")) / (1.0 + 2.0i));
}
