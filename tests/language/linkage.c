// Symbols and their attributes, and thread-local storage.
// RUN: -w -pthread
// RUN(x86_64): -w -pthread -fPIC -fcommon -ffunction-sections -fdata-sections -fstack-protector-all
#include <pthread.h>

#include "check.h"

static int order;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor)) static void third(void) { order = order * 10 + 3; }
__attribute__((constructor(101))) static void first(void) { order = order * 10 + 1; }

int real(void) { return 5; }
int other_name(void) __attribute__((alias("real")));
int labelled(void) __asm__("real");
int number = 6;
extern int same_number __attribute__((alias("number")));
int tentative[];
int tentative[3];

__attribute__((weak)) void absent(void);
__attribute__((weak)) extern int missing;
__attribute__((weak)) int fallback(void) { return 7; }

static void *choose(void) { return real; }
int chosen(void) __attribute__((ifunc("choose")));

__attribute__((used, section("entries"))) static const int entry = 8;
extern const int __start_entries[], __stop_entries[];

__attribute__((aligned(256))) char aligned_object;

__asm__(".pushsection .rodata\nfrom_assembly: .byte 9\n.popsection");
extern const char from_assembly __attribute__((visibility("hidden")));

static _Thread_local int own = 10;
_Thread_local struct { char bytes[100]; } blank;

static void *in_thread(void *result) {
    *(int *)result = own++ + blank.bytes[99];
    return 0;
}

static int count(void) {
    static int calls;
    { static int calls = 100; calls++; }
    return ++calls;
}

int main(void) {
    CHECK(order == 123);
    CHECK(other_name() == 5 && labelled() == 5 && chosen() == 5);
    CHECK(OPAQUE(&same_number) == &number && tentative[2] == 0);
    CHECK(!absent && !&missing && fallback() == 7);
    CHECK(__stop_entries - __start_entries == 1 && *__start_entries == 8);
    CHECK((long)OPAQUE(&aligned_object) % 256 == 0);
    CHECK(from_assembly == 9);
    CHECK(count() == 1 && count() == 2);
    int seen;
    pthread_t thread;
    own = 20, blank.bytes[99] = 1;
    pthread_create(&thread, 0, in_thread, &seen);
    pthread_join(thread, 0);
    CHECK(seen == 10 && own == 20);
}
