// Rows that branch, keep state for their thread, and compute with long integers.
// RUN(x86_64): --builtins branches.tbl

#include <arm_neon.h>
#include <assert.h>

int main(void) {
    volatile int32_t five = 5, lowest = INT32_MIN;
    assert(load_or((int32_t[]){7}, 1) == 7 && load_or(0, 1) == 1);
    assert(third_u16((uint16_t[]){1, 2, 3}) == 3);
    assert(count_up() == 1 && count_up() == 2);
    assert(top_of_inverse(five) == UINT64_MAX);
    assert(vqnegs_s32(five) == -5 && vqnegs_s32(lowest) == INT32_MAX);
}
