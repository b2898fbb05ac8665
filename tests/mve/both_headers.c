// ERRORS: -fsyntax-only --target=x86_64-linux-gnu -mmve-portable
// ERRORS(neon_first): -fsyntax-only --target=aarch64-linux-gnu -mmve-portable -include arm_neon.h
// ERRORS(unasked): -fsyntax-only --target=x86_64-linux-gnu

#include <arm_mve.h>
#include <arm_neon.h>
