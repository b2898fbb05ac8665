// ERRORS: --target=aarch64-linux-gnu -march=armv9-a+sme2 -fsyntax-only -ferror-limit=0

#include "types.h"

__arm_streaming void misplaced(void);
void also_misplaced(void) __arm_new("za");
void two_modes(void) __arm_streaming __arm_streaming_compatible;
void two_ways(void) __arm_in("za") __arm_out("za");
void unknown_state(void) __arm_in("zb");
void knows_too_much(void) __arm_agnostic("sme_za_state") __arm_in("za");
__arm_new("za") void own_and_shared(void) __arm_in("za") {}

void streams(void) __arm_streaming;
void streams(void) {}
void (*plain_pointer)(void) = streams;

void reads_za(void) __arm_in("za");
void reads_table(void) __arm_in("zt0");
svint32_t streaming_vector(void) __arm_streaming;
static inline __attribute__((always_inline)) void inlined(void) __arm_streaming {}
__arm_new("za") static inline __attribute__((always_inline)) void creates(void) {}

void ordinary(void (*pointer)(void) __arm_inout("za")) {
  reads_za();
  pointer();
  streaming_vector();
  inlined();
  creates();
}

__arm_new("za", "zt0") void has_both(void) { reads_table(); }

__attribute__((aarch64_vector_pcs)) int not_a_function;
