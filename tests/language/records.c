// Structs, unions and bit-fields as objects and as values.
// RUN: -w
#include "check.h"

struct pair { int first, second; };
struct big { long long cells[9]; };

static struct pair swapped(struct pair pair) { return (struct pair){pair.second, pair.first}; }

static struct big rotated(const struct big *from) {
    struct big to;
    for (int i = 0; i < 9; i++) to.cells[i] = from->cells[(i + 1) % 9];
    return to;
}

static long long clobbers_its_copy(struct big copy) { return copy.cells[0] = 99; }

static void values(void) {
    struct pair a = {1, 2}, b, c;
    c = b = a;
    CHECK(c.second == 2 && (a = swapped(a)).first == 2);
    CHECK((OPAQUE(1) ? a : b).first == 2 && (OPAQUE(0) ? a : swapped(a)).first == 1);
    CHECK((b.first++, b).first == 2);
    CHECK(({ struct pair inner = {5, 6}; inner; }).second == 6);
    a = (struct pair){a.second, a.first};
    CHECK(a.first == 1 && a.second == 2);
    struct big big = {{0, 1, 2, 3, 4, 5, 6, 7, 8}};
    big = rotated(&big);
    CHECK(big.cells[0] == 1 && big.cells[8] == 0 && rotated(&big).cells[7] == 0);
    CHECK(clobbers_its_copy(big) == 99 && big.cells[0] == 1);
    volatile struct pair watched = a;
    CHECK(swapped(watched).first == 2);
}

static void bit_fields(void) {
    struct { char before; int low : 3; unsigned mid : 9; _Bool flag : 1; long long wide : 40; char after; }
        bits = {1, OPAQUE(-1), 511, 1, -2, 2};
    CHECK(bits.low == -1 && bits.mid == 511 && bits.flag && bits.wide == -2);
    CHECK((bits.low = OPAQUE(12)) == -4 && bits.mid == 511);
    CHECK(++bits.mid == 0 && bits.mid-- == 0 && bits.mid == 511 && bits.flag);
    CHECK(bits.mid - 512 < 0);
    CHECK((bits.flag = OPAQUE(2)) == 1 && (bits.wide <<= 38) == -0x8000000000);
    CHECK(bits.before == 1 && bits.after == 2);
    struct __attribute__((packed)) { unsigned a : 7; unsigned long long b : 64; unsigned c : 1; } packed = {0};
    packed.b = OPAQUE(0xFEDCBA9876543211ull);
    CHECK(packed.a == 0 && packed.b == 0xFEDCBA9876543211ull && packed.c == 0);
}

struct __attribute__((packed)) odd { char tag; long long cells[2]; double real; float rest[]; };

static void packed_members(void) {
    _Alignas(8) static char bytes[64];
    struct odd *odd = OPAQUE((void *)bytes);
    odd->cells[OPAQUE(1)] = 5, *odd->cells = 4, odd->real = 2.5, odd->rest[1] = 1.5f;
    CHECK(odd->cells[0] + odd->cells[1] == 9 && odd->real * odd->rest[1] == 3.75);
    CHECK(bytes[1] == 4 && bytes[9] == 5);
}

typedef float __attribute__((may_alias)) any_float;
union word { float real; unsigned bits; unsigned short halves[2]; };

__attribute__((noinline)) static unsigned through_union(union word *a, union word *b) {
    a->halves[OPAQUE(1)] = 0, b->real = 1;
    return a->halves[1];
}

__attribute__((noinline)) static int through_attribute(int *a, any_float *b) {
    return *a = 0, *b = 1, *a;
}

__attribute__((noinline)) static int through_member(struct pair *a, unsigned *b) {
    return a->second = 0, *b = 1, a->second;
}

__attribute__((noinline)) static void *through_void(int **a, void **b) {
    return *a = 0, *b = b, *a;
}

static void aliasing(void) {
    union word word;
    struct pair pair;
    int *pointer;
    CHECK(through_union(OPAQUE(&word), &word) == 0x3F80);
    CHECK(through_attribute(OPAQUE(&pair.first), (any_float *)&pair.first) == 0x3F800000);
    CHECK(through_member(OPAQUE(&pair), (unsigned *)&pair.second) == 1);
    CHECK(through_void(OPAQUE(&pointer), (void **)&pointer) == &pointer);
    CHECK(((union word)OPAQUE(1.0f)).bits == 0x3F800000);
}

int main(void) {
    values();
    bit_fields();
    packed_members();
    aliasing();
}
