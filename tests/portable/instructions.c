// x86's own instructions are used where they give Arm's results, and no lane needs a call.
// FILECHECK(SSE2): --target=x86_64-linux-gnu -mneon-portable -O2 -S -o -
// FILECHECK(NEW): --target=x86_64-linux-gnu -mneon-portable -O2 -S -o - -march=icelake-server
#include <arm_acle.h>
#include <arm_neon.h>

// CHECK-SSE2-NOT: call
// CHECK-SSE2-LABEL: dot:
// CHECK-SSE2-COUNT-2: pmaddwd
// CHECK-NEW-LABEL: dot:
// CHECK-NEW: vpdpbusd
int32x4_t dot(int32x4_t r, uint8x16_t a, int8x16_t b) { return vusdotq_s32(r, a, b); }

// CHECK-SSE2-LABEL: narrow:
// CHECK-SSE2: packuswb
uint8x8_t narrow(int16x8_t a) { return vqrshrun_n_s16(a, 3); }

// CHECK-SSE2-NOT: call
// CHECK-NEW-LABEL: fused:
// CHECK-NEW: vfmadd
// CHECK-NEW: vroundps
float32x4_t fused(float32x4_t r, float32x4_t a) { return vrndnq_f32(vfmaq_f32(r, a, a)); }
float16x8_t halves(float16x8_t a, float16x8_t b) { return vsqrtq_f16(vmulq_f16(a, b)); }
bfloat16x4_t rounded(float32x4_t a) { return vcvt_bf16_f32(a); }

// CHECK-NEW-LABEL: look_up:
// CHECK-NEW: vpshufb
// CHECK-NEW: vaesenclast
uint8x16_t look_up(uint8x16_t t, uint8x16_t index) { return vaeseq_u8(vqtbl1q_u8(t, index), t); }

// A function's own target counts, whatever the file's is.
// CHECK-SSE2-LABEL: checksum:
// CHECK-SSE2: crc32l
__attribute__((target("sse4.2"))) uint32_t checksum(uint32_t a, uint32_t b) { return __crc32cw(a, b); }
