// ERRORS: --target=x86_64-linux-gnu -fsyntax-only

#include <arm_sve.h>
