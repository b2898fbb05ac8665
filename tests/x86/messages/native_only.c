// ERRORS: --target=aarch64-linux-gnu -mx86-portable -fsyntax-only

#include <immintrin.h>

__m512 wide;
long long state(void) { return _xgetbv(0); }
