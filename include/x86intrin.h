/* All of x86's intrinsics. */
#ifndef __X86INTRIN_H
#define __X86INTRIN_H

#include <immintrin.h>

#endif
