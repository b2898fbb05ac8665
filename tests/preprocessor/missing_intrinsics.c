// ERRORS: -fsyntax-only --target=x86_64-linux-gnu

#include <avx2intrin.h>
