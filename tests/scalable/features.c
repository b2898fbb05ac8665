// Naming a sizeless type needs nothing, but holding one needs SVE or streaming mode.
// ERRORS(plain): --target=aarch64-linux-gnu -fsyntax-only
// ERRORS(sme): --target=aarch64-linux-gnu -march=armv8-a+sme -fsyntax-only

#include "types.h"

svfloat32_t only_declared(svfloat32_t, svbool_t);
svfloat32_t *only_pointed_to(svfloat32_t *pointer) { return pointer; }
static inline svint32_t never_called(svint32_t v) { return v; }
__attribute__((target("+sve"))) svint32_t has_the_feature(svint32_t v) { return v; }

svint32_t parameter(svint32_t v) { return v + v; }
void copy(svbool_t *to, svbool_t *from) { *to = *from; }
void streaming(void) __arm_streaming { svint32_t v; }
__arm_new("zt0") void table(void) {}
