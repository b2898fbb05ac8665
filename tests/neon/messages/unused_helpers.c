// A missing feature matters only in a `static inline` function that is compiled.
// ERRORS: --target=aarch64-linux-gnu -fsyntax-only
#include <arm_neon.h>

static inline int32x4_t unused(int32x4_t a, int8x16_t b) { return vdotq_s32(a, b, b); }
static inline int32x4_t also_unused(int32x4_t a, int8x16_t b) { return unused(a, b); }

static inline int32x4_t inner(int32x4_t a, int8x16_t b);
static inline int32x4_t outer(int32x4_t a, int8x16_t b) { return inner(a, b); }
int32x4_t (*exported)(int32x4_t, int8x16_t) = outer;
static inline int32x4_t inner(int32x4_t a, int8x16_t b) { return vmmlaq_s32(a, b, b); }
