// GOLDEN: --target=aarch64-linux-gnu -fsyntax-only
// Libraries repeat this typedef, so it must name the type that ACLE gives.
#include <arm_neon.h>
typedef __fp16 float16_t;
