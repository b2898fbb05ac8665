// ERRORS: --target=x86_64-linux-gnu -mneon-portable -fsyntax-only
#include <arm_neon.h>

float16x8_t widen(mfloat8x16_t a) { return vcvt1_low_f16_mf8_fpm(a, __arm_fpm_init()); }
