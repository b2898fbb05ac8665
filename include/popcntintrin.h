/* The count of bits. */
#ifndef __POPCNTINTRIN_H
#define __POPCNTINTRIN_H

#include <mmintrin.h>

#endif
