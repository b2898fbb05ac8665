// Extended inline assembly, in each target's own instructions.
// RUN: -w
#include "check.h"

#if __x86_64__
#define ADD "addl %[in], %[out]"
#define LOAD "movl %1, %0"
#define STORE "movl %1, %0"
#define MOVE_IMMEDIATE "movl %1, %0"
#define JUMP_IF_ZERO "testl %0, %0; jz %l[zero]"
#define FIRST "r10"
#define DOUBLE_LANES "paddd %0, %0"
#define VECTOR "+x"
#elif __aarch64__
#define ADD "add %w[out], %w[out], %w[in]"
#define LOAD "ldr %w0, %1"
#define STORE "str %w1, %0"
#define MOVE_IMMEDIATE "mov %w0, %1"
#define JUMP_IF_ZERO "cbz %w0, %l[zero]"
#define FIRST "x10"
#define DOUBLE_LANES "add %0.4s, %0.4s, %0.4s"
#define VECTOR "+w"
#else
#define ADD "add %[out], %[out], %[in]"
#define LOAD "ldr %0, %1"
#define STORE "str %1, %0"
#define MOVE_IMMEDIATE "mov %0, %1"
#define JUMP_IF_ZERO "cmp %0, #0; beq %l[zero]"
#define FIRST "ip"
#define DOUBLE_LANES "vadd.i32 %q0, %q0, %q0"
#define VECTOR "+w"
#endif

typedef int ints __attribute__((vector_size(16)));

static int jumps(int value) {
    __asm__ goto(JUMP_IF_ZERO : "+r"(value) : : "cc" : zero);
    return value;
zero:
    return value - 1;
}

static void common(void) {
    int number = 5, copy, cells[2] = {1, 2};
    __asm__(ADD : [out] "+r"(number) : [in] "r"(3) : "cc");
    CHECK(number == 8);
    __asm__(ADD : [out] "=&r"(copy) : [in] "r"(number), "[out]"(4) : "cc");
    CHECK(copy == 12);
    __asm__(LOAD : "=r"(copy) : "m"(cells[1]));
    CHECK(copy == 2);
    __asm__(STORE : "=m"(cells[0]) : "r"(7));
    CHECK(cells[0] == 7);
    __asm__(MOVE_IMMEDIATE : "=r"(cells[1]) : "i"(6 * 7));
    CHECK(cells[1] == 42);
    struct { short low, high; } pair = {1, 2};
    __asm__(ADD : [out] "+r"(pair) : [in] "r"(0x10001) : "cc");
    CHECK(pair.low == 2 && pair.high == 3);
    register int pinned __asm__(FIRST) = 20;
    __asm__(ADD : [out] "+r"(pinned) : [in] "r"(1) : "cc");
    CHECK(pinned == 21);
    long wide;
    void *pointer = cells;
    __asm__ volatile("unique%=:" : "=r"(wide), "+g"(pointer), "+m"(number) : "0"(9L) : "memory");
    CHECK(wide == 9 && pointer == cells && number == 8);
    ints lanes = {1, 2, 3, 4};
    __asm__(DOUBLE_LANES : VECTOR(lanes));
    CHECK(lanes[3] == 8);
    CHECK(jumps(0) == -1 && jumps(4) == 4);
}

static void particular(void) {
    _Bool is_equal;
#if __x86_64__
    unsigned long low, high;
    __asm__("mulq %3" : "=a"(low), "=d"(high) : "a"(1ul << 63), "rm"(6ul));
    CHECK(low == 0 && high == 3);
    __asm__("{movl $5, %%eax|mov eax, 5}; cmpl %%eax, %1" : "=@ccz"(is_equal) : "r"(5) : "%rax");
    long double real = 9;
    __asm__("fsqrt" : "+t"(real));
    CHECK(real == 3);
#elif __aarch64__
    __asm__("mov x30, #5; cmp x30, %1" : "=@cceq"(is_equal) : "r"(5L) : "x30", "v8");
#else
    long long wide = 0x100000002;
    __asm__("sub %0, %Q1, %R1" : "=r"(is_equal) : "r"(wide) : "r4", "d8", "lr");
#endif
    CHECK(is_equal);
}

static void alternatives(void) {
    int x = 1, y = 2;
    __asm__("" : "+r,m"(x), "+m,r"(y));
    CHECK(x == 1 && y == 2);
    __asm__(ADD : [out] "+r,r"(x) : [in] "i,r"(y));
    CHECK(x == 3);
}

int main(void) {
    common();
    alternatives();
    particular();
}
