// Thirty mistakes of the kinds that people make, one in each function.
// GOLDEN: -fsyntax-only -Wall -Wextra -Wshadow -Wconversion -Wimplicit-fallthrough -Wtype-limits

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Point { int x, y, z; };
enum Color { RED, GREEN, BLUE };
enum Size { SMALL, LARGE };
void use(long);
int next(void);

int sum_without_start(const int *values, int count) {
    int sum;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

int sign_of(int x) {
    int sign;
    if (x < 0)
        sign = -1;
    else if (x > 0)
        sign = 1;
    return sign;
}

int error_code_on_a_jump(const char *path) {
    int status;
    FILE *file = fopen(path, "r");
    if (!file)
        goto done;
    status = fclose(file);
done:
    return status;
}

int initialized_with_itself(int step) {
    int total = total + step;
    return total;
}

int count_spaces(const char *text) {
    int spaces = 0;
    for (int i = 0; i < strlen(text); i++)
        spaces += text[i] == ' ';
    return spaces;
}

void clear_point(struct Point *point) { memset(point, 0, sizeof(point)); }

void swap_memset_arguments(char *buffer) { memset(buffer, sizeof(struct Point), 0); }

void copy_too_much(const char *from) {
    char name[8];
    memcpy(name, from, 16);
    puts(name);
}

void print_too_much(int number) {
    char text[16];
    snprintf(text, 32, "%d", number);
    puts(text);
}

void copy_long_string(void) {
    char word[4];
    strcpy(word, "four");
    puts(word);
}

int count_never_read(const int *values) {
    int seen = 0;
    while (*values++)
        seen++;
    return 0;
}

struct Point forget_a_member(void) {
    struct Point point = {1, 2};
    return point;
}

int shadow_a_result(int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        int found = next();
        use(found);
    }
    return found;
}

int forget_a_break(enum Color color) {
    int weight = 0;
    switch (color) {
    case RED:
        weight += 1;
    case GREEN:
        weight += 2;
        break;
    case BLUE:
        break;
    }
    return weight;
}

int lose_high_bits(int64_t offset) { return offset; }

int lose_a_fraction(void) {
    int half = 0.5;
    return half;
}

int compare_byte_with_eof(unsigned char byte) { return byte == EOF; }

void count_down_for_ever(unsigned count) {
    for (unsigned i = count; i >= 0; i--)
        use(i);
}

int compare_with_itself(int width, int height) { return height > 0 && width == width; }

int never_both(int key) { return key == 'a' && key == 'b'; }

int compare_string_addresses(const char *name) { return name == "root"; }

int forget_to_call(void) {
    if (next)
        return 1;
    return 0;
}

int mask_after_comparing(int flags) { return flags & 4 == 4; }

int negate_before_comparing(int a, int b) { return !a == b; }

void stray_semicolon(int failed) {
    if (failed);
        use(1);
}

void second_line_unguarded(int failed) {
    if (failed)
        use(1);
        use(2);
}

size_t length_of_a_pointer(int *values) { return sizeof(values) / sizeof(values[0]); }

long absolute_of_a_long(long distance) { return abs(distance); }

int modify_twice(int i) { return i++ + i++; }

int mix_enums(enum Color color) { return color == LARGE; }
