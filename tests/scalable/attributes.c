// What LLVM is told of conventions, modes and state.
// FILECHECK: -march=armv9-a+sme2 -msve-vector-bits=256+ -g -emit-llvm

#include "types.h"

typedef float __attribute__((scalable_vector_type(4, 2))) pair;
typedef void __attribute__((opaque_type("aarch64.svcount"))) counter;
_Static_assert(__builtin_types_compatible_p(pair, __clang_svfloat32x2_t), "");
_Static_assert(__builtin_types_compatible_p(counter, svcount_t), "");

__attribute__((aarch64_vector_pcs)) void saves_more(void);
// CHECK: define {{.*}}aarch64_vector_pcs void @saves_more() #[[ORDINARY:[0-9]+]]
void saves_more(void) {}

// The keywords belong to the parameter list that they follow.
// CHECK: define {{.*}}ptr @pick() #[[COMPATIBLE:[0-9]+]]
void (*pick(void) __arm_streaming_compatible)(void) __arm_streaming __arm_in("za") { return 0; }

// CHECK: define {{.*}}void @calls({{.*}}) #[[OWN:[0-9]+]]
// CHECK: call aarch64_sve_vector_pcs void %
// CHECK: call void %{{.*}}() #[[SHARED:[0-9]+]]
__arm_locally_streaming __arm_new("za") void calls(__attribute__((aarch64_sve_pcs)) void (*f)(void)) {
  f();
  pick()();
}

// CHECK: define {{.*}}@_Z10overloadedu11__SVInt32_tS_u10__SVBool_t11svint32x2_tu11__SVCount_t(
__attribute__((overloadable)) void overloaded(svint32_t a, svint32_t b, svbool_t p, svint32x2_t t,
                                              svcount_t c) {}

// CHECK-DAG: #[[ORDINARY]] = { {{.*}}vscale_range(2,16)
// CHECK-DAG: #[[COMPATIBLE]] = { {{.*}}vscale_range(1,16) "aarch64_pstate_sm_compatible" "frame
// CHECK-DAG: #[[OWN]] = { {{.*}}vscale_range(1,16) "aarch64_new_za" "aarch64_pstate_sm_body"
// CHECK-DAG: #[[SHARED]] = { "aarch64_in_za" "aarch64_pstate_sm_enabled" }
// CHECK-DAG: !DISubrange(count: !DIExpression(DW_OP_bregx, 46, 0, DW_OP_constu, 4, DW_OP_mul, DW_OP_constu, 1, DW_OP_shr)
