// RUN:
// RUN(aarch64): -march=armv8.5-a+rng+memtag
// The hints, barriers and prefetches leave the program's state alone, and the registers keep theirs.
#include <arm_acle.h>
#include <assert.h>

int main(void) {
  static volatile uint32_t word = 1;
  __nop(), __yield(), __sev(), __wfe(), __dmb(11), __dsb(15), __isb(15);
  __pld(&main), __pli(&main), __pldx(1, 1, 0, &main), __plix(2, 1, &main);
  assert(__swp(2, &word) == 1 && word == 2);
#if defined __aarch64__
  assert(__arm_rsrp("TPIDR_EL0") == __builtin_thread_pointer());
  assert(__arm_rsrp("3:3:13:0:2") == __builtin_thread_pointer());
  __arm_wsr("fpsr", 2);
  assert(__arm_rsr64("fpsr") == 2);
  __pldx_range(0, 0, 64, 2, 128, 0, &main);
#elif defined __arm__
  assert(__arm_rsrp("cp15:0:c13:c0:3") == __builtin_thread_pointer());
  assert(__arm_mrc(15, 0, 13, 0, 3) == (uint32_t)__builtin_thread_pointer());
  __arm_wsr("fpscr", 2);
  assert(__arm_rsr("fpscr") == 2);
#endif
#ifdef __ARM_FEATURE_RNG
  uint64_t first, second;
  assert(__rndr(&first) || __rndrrs(&second) || first != second);
  assert(__arm_mte_ptrdiff(__arm_mte_increment_tag(&first, 1) + 1, &first) == 8);
#endif
}
