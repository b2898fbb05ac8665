/* Integer types (C17 7.20). The C library's own comes first, since its other headers rely on what
   that one includes. */

#ifndef __MCC_STDINT_H
#define __MCC_STDINT_H

#if __STDC_HOSTED__ && __has_include_next(<stdint.h>) && __has_include(<bits/wordsize.h>)
#include_next <stdint.h>
#else
#include <__mcc_stdint.h>
#endif

#endif
