// FILECHECK: --target=aarch64-linux-gnu -emit-llvm
// Each symbol is the one that clang gives the function.
#include <arm_neon.h>
#define OVERLOAD __attribute__((overloadable)) void
typedef float matrix __attribute__((matrix_type(2, 3)));
typedef struct { int x; } unnamed;

// CHECK: @_Z1au11matrix_typeILm2ELm3EfEu6__bf16Pu6__bf16S0_(
OVERLOAD a(matrix m, __bf16 b, __bf16 *c, __bf16 *d) {}
// CHECK: @_Z1a14__Bfloat16x4_t11__Poly8x8_t12__Uint8x16_t11int32x4x2_t(
OVERLOAD a(bfloat16x4_t b, poly8x8_t p, uint8x16_t u, int32x4x2_t t) {}
// CHECK: @_Z1bPKU7_AtomiciPS_St9__va_list(
OVERLOAD b(const _Atomic int *p, _Atomic int *q, __builtin_va_list list) {}
// CHECK: @_Z1bPFiPKczEPA3_7unnamedS0_(
OVERLOAD b(int (*print)(const char *, ...), unnamed (*rows)[3], const char *text) {}
// CHECK: @_Z1cUa9enable_ifIXaagtfL0p_Li0EntfL0p0_EEii(
OVERLOAD c(int x, int y) __attribute__((enable_if(x > 0 && !y, ""))) {}
// CHECK: @_Z1dPcU17pass_object_size1S_(
OVERLOAD d(char *const p __attribute__((pass_object_size(1))), char *q) {}
