/* MMX. The rows of one family span the levels of x86, so every level's header reveals them all.
   What a function may call depends on its target. */
#ifndef __MMINTRIN_H
#define __MMINTRIN_H

#include <mcc/tables/mmintrin.h>
#pragma mcc builtins "immintrin.h"

#endif
