// GOLDEN: --builtins checked_builtin.tbl --check-builtin distance
//
// Says what each lane of the builtin in checked_builtin.tbl must be.
//
//   mcc --builtins examples/checked_builtin.tbl --check-builtin distance examples/checked_builtin.c

#include <stdint.h>
#include <stdlib.h>

uint8_t distance_reference(uint8_t a, uint8_t b) { return abs(a - b); }
