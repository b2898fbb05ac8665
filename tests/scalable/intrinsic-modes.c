// An intrinsic in the wrong mode, or without its state or features.
// ERRORS: --target=aarch64-linux-gnu -march=armv9-a+sme2+sve2p1 -fsyntax-only

#include <arm_neon.h>
#include <arm_sme.h>

void ordinary(svbool_t p, svfloat32_t v) __arm_inout("za") { svmopa_za32_m(0, p, p, v, v); }
void stateless(void) __arm_streaming { svzero_za(); }
void tableless(void) __arm_inout("za") { svzero_zt(0); }
svint32x2_t either(svint32x2_t a) __arm_streaming_compatible { return svmax(a, a); }
svint32_t streaming(svbool_t p, int *from) __arm_streaming { return svld1uwq(p, from); }
int32x4_t neon(int32x4_t a) __arm_streaming { return vhaddq_s32(a, vaddq_s32(a, a)); }
void newer(void) __arm_streaming __arm_inout("za") { svzero_za64_vg1x2(0); }
void *address = svzero_za;
