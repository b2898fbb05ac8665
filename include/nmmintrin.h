/* SSE4.2. */
#ifndef __NMMINTRIN_H
#define __NMMINTRIN_H

#include <smmintrin.h>

#endif
