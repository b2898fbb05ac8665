// SVE kernels as people write them: for any length, with a predicate in place of a tail loop.
#include <arm_sve.h>

#include "main.h"

static void saxpy(void) {
  for (int64_t i = 0, n = length; i < n; i += svcntw()) {
    svbool_t pg = svwhilelt_b32(i, n);
    svst1(pg, out.f32 + i, svmla_x(pg, svld1(pg, floats + i + TAPS), svld1(pg, floats + i), 3.0f));
  }
}

static void dot_product(void) {
  svfloat32_t sum = svdup_f32(0);
  for (int64_t i = 0, n = length; i < n; i += svcntw()) {
    svbool_t pg = svwhilelt_b32(i, n);
    sum = svmla_m(pg, sum, svld1(pg, floats + i), svld1(pg, floats + i + TAPS));
  }
  out.f32[0] = svaddv(svptrue_b32(), sum);
}

static void leaky_relu(void) {
  for (int64_t i = 0, n = length; i < n; i += svcntw()) {
    svbool_t pg = svwhilelt_b32(i, n);
    svfloat32_t x = svld1(pg, floats + i);
    svst1(pg, out.f32 + i, svmul_m(svcmplt(pg, x, 0.0f), x, 0.1f));
  }
}

static void quantize(void) {
  for (int64_t i = 0, n = length; i < n; i += svcntw()) {
    svbool_t pg = svwhilelt_b32(i, n);
    svfloat32_t rounded = svrintn_x(pg, svmul_x(pg, svld1(pg, floats + i), 127.0f));
    svst1b(pg, out.s8 + i, svcvt_s32_x(pg, rounded));
  }
}

static void look_up(void) {
  for (int64_t i = 0, n = length; i < n; i += svcntw()) {
    svbool_t pg = svwhilelt_b32(i, n);
    svst1(pg, out.f32 + i, svld1_gather_index(pg, floats, svld1ub_s32(pg, bytes + i)));
  }
}

static void saturating_add(void) {
  int64_t i = 0, n = 4 * length;
  svbool_t pg = svwhilelt_b8(i, n);
  do {
    svst1(pg, out.u8 + i, svqadd(svld1(pg, bytes + i), svld1(pg, other + i)));
    i += svcntb();
    pg = svwhilelt_b8(i, n);
  } while (svptest_any(svptrue_b8(), pg));
}

static void int8_dot_product(void) {
  svint32_t sum = svdup_s32(0);
  for (int64_t i = 0, n = 4 * length; i < n; i += svcntb()) {
    svbool_t pg = svwhilelt_b8(i, n);
    sum = svdot(sum, svld1(pg, (int8_t *)bytes + i), svld1(pg, (int8_t *)other + i));
  }
  out.u32[0] = svaddv(svptrue_b32(), sum);
}

static void multiply_hash(void) {
  svbool_t all = svptrue_b64();
  svuint64_t sum = svdup_u64(0), neighbours = sveor_x(all, svindex_u64(0, 1), 1);
  for (uint64_t i = 0; i < 4 * COUNT; i += svcntb()) {
    svuint64_t data = svreinterpret_u64(svld1(svptrue_b8(), bytes + i));
    svuint64_t mixed = sveor_x(all, data, svreinterpret_u64(svld1(svptrue_b8(), other + i)));
    svuint64_t product = svmad_x(all, svextw_x(all, mixed), svlsr_x(all, mixed, 32), svtbl(data, neighbours));
    sum = svadd_x(all, sum, product);
  }
  svst1(all, out.u64, sum);
}

static void string_length(void) {
  svbool_t all = svptrue_b8();
  for (uint64_t i = 0;;) {
    svsetffr();
    svuint8_t data = svldff1(all, (uint8_t *)text + i);
    svbool_t loaded = svrdffr(), ends = svcmpeq(loaded, data, 0);
    if (svptest_any(loaded, ends)) {
      out.u32[0] = i + svcntp_b8(loaded, svbrkb_z(loaded, ends));
      return;
    }
    i += svcntp_b8(all, loaded);
  }
}
