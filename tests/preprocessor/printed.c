// GOLDEN: -E
// GOLDEN(comments): -E -P -C

#include <stdbool.h>
#include "printed.h"
#define PACKED(declaration) _Pragma("pack(push, ALIGNMENT)") declaration _Pragma("pack(pop)")
#define ALIGNMENT 2

PACKED(struct pair { bool flag; int value; };)
    int indented = SUM(1,
                       2); // kept by -C
#if 0









#endif
int after_a_gap = __LINE__;
