// The same initializers for static objects, which become data, and automatic ones, which become code.
// RUN: -w
#include "check.h"

struct mixed { char tag; double real; short list[3]; unsigned low : 4, : 2, high : 10; _Bool flag; };
struct ring { struct ring *next; const char *name; };

int cells[4] = {1, 2, 3, 4};
extern struct ring second;
struct ring first = {&second, "first"}, second = {&first, "second" + 3};
struct { int count; short rest[]; } flexible = {3, {7, 8, 9}};
long as_integer = (long)&cells[2];
int *literal = (int[]){5, 6};

static int one(void) { return 1; }

#define CHECK_ALL(storage)                                                                        \
    storage struct mixed mixed = {'x', 1.5, {[2] = -3}, 9, 1000, 1};                              \
    CHECK(mixed.tag == 'x' && mixed.real == 1.5 && mixed.list[1] == 0 && mixed.list[2] == -3);    \
    CHECK(mixed.low == 9 && mixed.high == 1000 && mixed.flag);                                    \
    storage int dense[12] = {1, 2, 3, 4, 5, 6, 7, 8, [10] = 11};                                  \
    CHECK(dense[7] == 8 && dense[8] == 0 && dense[10] == 11 && dense[11] == 0);                   \
    storage long long sparse[5000] = {[1] = 1, [4000 ... 4009] = 2};                              \
    CHECK(sparse[0] == 0 && sparse[1] == 1 && sparse[4009] == 2 && sparse[4999] == 0);            \
    storage char text[8] = "abc", exact[3] = "xyz", rows[2][4] = {"ab", {'c'}};                   \
    CHECK(!memcmp(text, "abc\0\0\0\0", 8) && exact[2] == 'z' && !memcmp(rows, "ab\0\0c\0\0", 8)); \
    storage __WCHAR_TYPE__ wide[] = L"aé";                                                        \
    CHECK(sizeof wide == 12 && wide[1] == 0xE9);                                                  \
    storage union { char byte; double real; } chosen[] = {{1}, {.real = -0.0}};                   \
    CHECK(chosen[0].byte == 1 && 1 / chosen[1].real < 0);                                         \
    storage struct { int (*call)(void); int *cell; long double real; _Complex float z; } all =    \
        {one, cells + 3, 2.5L, 1 + 2.0if};                                                        \
    CHECK(all.call() == 1 && *all.cell == 4 && all.real == 2.5 && __imag__ all.z == 2)

__attribute__((noinline)) static void dirty_the_stack(void) {
    volatile char junk[50000];
    for (int i = 0; i < sizeof junk; i++) junk[i] = -1;
}

__attribute__((noinline)) static void statics(void) { CHECK_ALL(static); }
__attribute__((noinline)) static void automatics(void) { CHECK_ALL(auto); }

static void computed(int n) {
    int mostly_constant[] = {1, 2, 3, 4, n, 6, 7, 8, 9};
    CHECK(mostly_constant[3] == 4 && mostly_constant[4] == n && mostly_constant[8] == 9);
    struct mixed bits = {.high = n, .low = n + 1};
    CHECK(bits.high == 5 && bits.low == 6 && bits.real == 0 && !bits.flag);
    struct { struct ring ring; } patched = {.ring = first, .ring.name = 0};
    CHECK(patched.ring.name == 0);
    for (int turn = 0; turn < 2; turn++) {
        int *fresh = (int[2]){turn};
        CHECK(fresh[0] == turn && fresh[1]++ == 0);
    }
}

int main(void) {
    statics();
    dirty_the_stack();
    automatics();
    computed(OPAQUE(5));
    CHECK(first.next->next == &first && !memcmp(second.name, "ond", 4));
    CHECK(flexible.rest[2] == 9 && *(int *)as_integer == 3 && ++literal[1] == 7);
}
