// ERRORS: --target=x86_64-linux-gnu -mneon-portable -ftrapping-math -emit-llvm
#include <arm_neon.h>

float32x4_t own(float32x4_t a) { return vaddq_f32(a, a); }
float32x4_t imitated(float32x4_t a) { return vrecpeq_f32(a); }
