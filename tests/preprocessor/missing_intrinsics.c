// ERRORS: -fsyntax-only

#include <immintrin.h>
