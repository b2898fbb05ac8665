// An unsigned zero becomes +0 in every rounding mode.
// RUN(x86_64): -msve-portable
// RUN(x86_64): -msve-portable -march=x86-64-v3

#include <arm_sve.h>
#include <assert.h>
#include <fenv.h>

#define IS_ZERO(v) (svorv(all, svreinterpret_u8(v)) == 0)

__attribute__((noinline)) void convert(svuint32_t words, svuint64_t longs) {
    svbool_t all = svptrue_b8();
    assert(IS_ZERO(svcvt_f16_z(all, words)) && IS_ZERO(svcvt_f16_z(all, longs)));
    assert(IS_ZERO(svcvt_f32_z(all, words)) && IS_ZERO(svcvt_f32_z(all, longs)));
    assert(IS_ZERO(svcvt_f64_z(all, words)) && IS_ZERO(svcvt_f64_z(all, longs)));
}

int main(void) {
    volatile unsigned zero = 0;
    fesetround(FE_DOWNWARD);
    convert(svdup_u32(zero), svdup_u64(zero));
}
