// Branches, loops, switches and jumps, also into code that nothing else reaches.
// RUN: -w
#include <setjmp.h>

#include "check.h"

static int trace;
static int note(int digit) { return trace = trace * 10 + digit, digit; }
#define TRACE(...) (trace = 0, (void)(__VA_ARGS__), trace)

void never_defined(void);

static int classify(long long value) {
    switch (value) {
        int shared;
    case -1: case 0: shared = 1; return shared;
    case 1 ... 5: value = 20;
    default: return value == 20 ? 2 : 3;
    case 1000 ... 0x100000000: return 4;
    case 7: break;
    }
    return 5;
}

static int duff(int count) {
    int turns = (count + 3) / 4, steps = 0;
    switch (count % 4) {
    case 0: do { steps++;
    case 3:      steps++;
    case 2:      steps++;
    case 1:      steps++;
            } while (--turns > 0);
    }
    return steps;
}

static int into_dead_code(int entry) {
    int sum = 0;
    if (entry == 1) goto in_if;
    if (entry == 2) goto in_loop;
    if (0) { sum += 100; in_if: sum += 1; } else sum += 10;
    return sum;
    while (sum < 5) { sum += 2; in_loop: sum += 1; }
    return sum;
}

static int interpret(const char *code) {
    static void *const handlers[] = {&&increment, &&twice, &&stop};
    static const int distances[] = {0, &&twice - &&increment, &&stop - &&increment};
    int value = 0;
    goto *handlers[*code++];
increment: value++; goto *handlers[*code++];
twice: value *= 2; goto *(&&increment + distances[*code++]);
stop: return value;
}

static int early(int leave) {
    return 1 + ({ if (leave) return 50; 2; }) + (leave > 1 ? ({ return 60; 0; }) : 4);
}

static jmp_buf escape;
static _Noreturn void raise_error(int code) { longjmp(escape, code); }

static int caught(void) {
    volatile int steps = 0;
    if (setjmp(escape) == 3) return steps;
    steps++;
    return steps ? (raise_error(3), 8) : 9;
}

static void loops(void) {
    int sum = 0, turns = 0;
    for (int i = 0; i < 10; i++) {
        if (i % 2) continue;
        for (;;) if (++turns % 3 == 0) break;
        switch (i) { case 4: continue; case 6: break; }
        sum += i;
    }
    CHECK(sum == 16 && turns == 15);
    do { if (sum++ < 20) continue; sum = 0; } while (0);
    CHECK(sum == 17);
    do sum -= 5; while (sum > 0);
    CHECK(sum == -3);
    while (0) never_defined();
    while (({ sum++; sum < 2; })) turns++;
    CHECK(turns == 19);
}

int main(void) {
    CHECK(TRACE(note(1) && note(0) && note(2)) == 10);
    CHECK(TRACE(note(0) || note(3) || note(4)) == 3);
    CHECK(TRACE(!(note(1) && note(2)) || note(3) ? note(4) : note(5)) == 1234);
    CHECK(TRACE(note(2) ?: note(3)) == 2 && TRACE(note(0) ?: note(3)) == 3);
    CHECK(TRACE(note(1) && 0, note(2) || 1, 0 && note(3), 1 || note(4)) == 12);
    CHECK((OPAQUE(2) && OPAQUE(0.5)) + (OPAQUE(0) || OPAQUE((void *)0)) == 1);
    if (sizeof(int) == 1) never_defined();
    CHECK(1 ? 1 : (never_defined(), 0));
    CHECK(classify(0) == 1 && classify(5) == 2 && classify(6) == 3 && classify(7) == 5);
    CHECK(classify(999) == 3 && classify(1000) == 4 && classify(0x100000000) == 4);
    CHECK(classify(0x100000001) == 3 && classify(-2) == 3);
    CHECK(duff(1) == 1 && duff(4) == 4 && duff(11) == 11);
    CHECK(into_dead_code(0) == 10 && into_dead_code(1) == 1 && into_dead_code(2) == 7);
    CHECK(interpret("\0\1\0\1\1\2") == 12);
    CHECK(early(0) == 7 && early(1) == 50);
    CHECK(caught() == 1);
    loops();
}
