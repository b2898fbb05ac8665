// ERRORS(native): --target=aarch64-linux-gnu -march=armv8.2-a+sve -fsyntax-only
// ERRORS(portable): --target=x86_64-linux-gnu -msve-portable -fsyntax-only

#include <arm_sve.h>

svint32_t mistakes(svbool_t pg, svint32_t a, svuint32_t b, int n) {
    a = svadd_x(pg, a, b);
    a = svadd_s32(pg, a, a);
    a = svadd_s32_x(a, a);
    a = svasrd_x(pg, a, 33);
    return svasrd_x(pg, a, n);
}

svint32_t newer(svint32_t a) { return svclamp(a, a, svaba(a, a, a)); }
