// Atomic objects of every kind, and the three families of atomic builtins.
// RUN: -w -pthread -latomic
#include <pthread.h>
#include <stdatomic.h>

#include "check.h"

struct three { char a, b, c; };
struct big { long long a, b, c; };

static atomic_int added;
static _Atomic short narrow;
static _Atomic double real;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static int guarded;

static void *work(void *unused) {
    for (int turn = 0; turn < 5000; turn++) {
        added++, narrow += 1, real += 0.5;
        while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) {}
        guarded++;
        atomic_flag_clear_explicit(&lock, memory_order_release);
    }
    return 0;
}

static void threads(void) {
    pthread_t other;
    pthread_create(&other, 0, work, 0);
    work(0);
    pthread_join(other, 0);
    CHECK(added == 10000 && narrow == 10000 && real == 5000 && guarded == 10000);
}

static void operators(void) {
    int cells[4] = {0, 1, 2, 3};
    atomic_int number = 0x7FFFFFFF;
    atomic_bool flag = 0;
    int *_Atomic pointer = cells;
    CHECK(++number < 0 && (number = 6) == 6 && (number *= 7) == 42 && (number ^= 2) == 40);
    CHECK((flag |= 2) == 1 && flag);
    CHECK(*++pointer == 1 && *atomic_fetch_add(&pointer, 2) == 1 && *pointer == 3);
    _Atomic long double wide = 1.5L;
    CHECK((wide *= 3) == 4.5L);
}

static void records(void) {
    _Atomic struct three small = (struct three){1, 2, 3};
    struct three expected = {1, 2, 4};
    CHECK(!atomic_compare_exchange_strong(&small, &expected, (struct three){0}) && expected.c == 3);
    small = expected;
    CHECK(atomic_compare_exchange_strong(&small, &expected, ((struct three){7, 8, 9})));
    CHECK((expected = small).c == 9);
    static _Atomic struct big big;
    struct big value = {1, 2, 3};
    atomic_store(&big, value);
    CHECK(atomic_compare_exchange_strong(&big, &value, ((struct big){4, 5, 6})));
    CHECK(atomic_exchange(&big, value).c == 6 && atomic_load(&big).b == 2);
}

static void gnu_builtins(void) {
    long long wide = 5, expected = 4;
    unsigned char byte = 0xF0;
    float real = 1, result;
    CHECK(__atomic_add_fetch(&wide, 1LL << 40, __ATOMIC_RELAXED) == 0x10000000005);
    CHECK(__atomic_exchange_n(&wide, 3, OPAQUE(__ATOMIC_ACQ_REL)) == 0x10000000005);
    CHECK(!__atomic_compare_exchange_n(&wide, &expected, 9, 0, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE));
    CHECK(expected == 3 && __atomic_load_n(&wide, __ATOMIC_CONSUME) == 3);
    int is_weak = 0;
    CHECK(__atomic_compare_exchange_n(&wide, &expected, 3, is_weak++, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    CHECK(is_weak == 1);
    CHECK(__atomic_nand_fetch(&byte, 0x3C, __ATOMIC_SEQ_CST) == 0xCF);
    CHECK(__atomic_fetch_max(&byte, 0x10, __ATOMIC_SEQ_CST) == 0xCF && byte == 0xCF);
    CHECK(__atomic_fetch_add(&real, 0.5f, __ATOMIC_SEQ_CST) == 1);
    CHECK((__atomic_load(&real, &result, __ATOMIC_ACQUIRE), result == 1.5f));
    CHECK(__sync_fetch_and_sub(&wide, 1) == 3 && __sync_or_and_fetch(&wide, 5) == 7);
    CHECK(__sync_val_compare_and_swap(&wide, 7, 8) == 7 && !__sync_bool_compare_and_swap(&wide, 7, 9));
    __sync_synchronize();
    atomic_signal_fence(memory_order_acquire);
    atomic_thread_fence(memory_order_relaxed);
}

int main(void) {
    threads();
    operators();
    records();
    gnu_builtins();
}
