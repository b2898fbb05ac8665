// Loads and stores next to a page that cannot be touched.
// RUN(aarch64): -march=armv9-a -pthread
// CPU(aarch64): max,sve-default-vector-length=32
// RUN(x86_64): -msve-portable -pthread
// RUN(x86_64): -msve-portable -msve-vector-bits=2048 -pthread
// RUN(aarch64): -msve-portable -msve-vector-bits=256 -pthread

#include <arm_sve.h>
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static uint8_t *end;

static uint64_t length_of(const uint8_t *text) {
    svbool_t all = svptrue_b8();
    for (uint64_t length = 0;;) {
        svsetffr();
        svuint8_t bytes = svldff1(all, text + length);
        svbool_t loaded = svrdffr(), ends = svcmpeq(loaded, bytes, 0);
        length += svcntp_b8(loaded, svbrkb_z(loaded, ends));
        if (svptest_any(loaded, ends))
            return length;
    }
}

static void inactive_lanes_touch_nothing(void) {
    svbool_t three = svwhilelt_b8(0, 3), one = svwhilelt_b32(0, 1);
    svst1(three, end - 3, svindex_u8(1, 1));
    assert(svaddv(svptrue_b8(), svld1(three, end - 3)) == 6);
    assert(svaddv(svptrue_b8(), svget3(svld3(svwhilelt_b8(0, 1), end - 3), 2)) == 3);
    assert(svaddv(svptrue_b32(), svld1ub_gather_offset_u32(one, end - 1, svindex_u32(0, 1))) == 3);
    svst1b_scatter_offset(one, end - 1, svindex_u32(0, 1), svdup_u32(9));
    assert(end[-1] == 9);
    svst1(svpfalse(), end, svld1rq(svpfalse(), end));
}

static void first_faulting_loads_stop(void) {
    for (int length = 0; length < 5000; length += length / 4 + 1) {
        memset(end - length - 1, 'a', length);
        end[-1] = 0;
        assert(length_of(end - length - 1) == length);
    }
    // The vector is longer than this object.
    uint8_t word[4] = {'a', 'b', 0, 0};
    word[2] = 'c';
    assert(length_of(word) == 3);

    svsetffr();
    svuint64_t addresses = svindex_u64((uint64_t)end - 1, 1);
    svuint64_t last = svldff1ub_gather_u64(svptrue_b64(), addresses);
    assert(svcntp_b64(svptrue_b64(), svrdffr()) == 1 && last[0] == 0);
}

static void non_faulting_loads_may_load_nothing(void) {
    errno = EDOM;
    end[-2] = 7;
    svsetffr();
    svuint8_t two = svldnf1(svptrue_b8(), end - 2);
    assert(svcntp_b8(svptrue_b8(), svrdffr()) == 2 && two[0] == 7);
    svldnf1(svptrue_b8(), end);
    assert(!svptest_any(svptrue_b8(), svrdffr()) && errno == EDOM);
}

// The pointer is the scalar operand, and only the distances from it are in 32-bit lanes.
static void narrow_bases_add_to_a_whole_address(void) {
    uint32_t values[2] = {5, 6};
    svbool_t two = svwhilelt_b32(0, 2);
    assert(svaddv(two, svld1_gather_offset_u32(two, svindex_u32(0, 4), (int64_t)values)) == 11);
}

static _Atomic int turn;

static void *clear_ffr(void *unused) {
    while (turn != 1) {}
    svwrffr(svpfalse());
    turn = 2;
    return unused;
}

static void each_thread_has_its_own_ffr(void) {
    pthread_t thread;
    assert(pthread_create(&thread, 0, clear_ffr, 0) == 0);
    svsetffr();
    for (turn = 1; turn != 2;) {}
    assert(svcntp_b8(svptrue_b8(), svrdffr()) == svcntb());
    pthread_join(thread, 0);
}

int main(void) {
    long page = sysconf(_SC_PAGESIZE);
    end = (uint8_t *)mmap(0, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + 2 * page;
    assert(mprotect(end, page, PROT_NONE) == 0);
    inactive_lanes_touch_nothing();
    first_faulting_loads_stop();
    non_faulting_loads_may_load_nothing();
    narrow_bases_add_to_a_whole_address();
    each_thread_has_its_own_ffr();
}
