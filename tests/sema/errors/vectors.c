// ERRORS: -fsyntax-only --target=x86_64-linux-gnu -mneon-portable
#include <arm_neon.h>
typedef int Matrix __attribute__((matrix_type(4, 4)));

void scalars(uint8x16_t v, int n, unsigned char byte, Matrix m) {
  v = (v + 255 - byte) & -2;
  v <<= n;
  v = v < 256;
  v += n;
  m = 2.0 * m * 0.5;
}

void advice(float32x4_t f) {
  vcvtq_f32_s32(f);
  f = vaddq(f, f);
}

Matrix plain(Matrix m, float32x4_t fits);
float32x4_t short_vector(float32x4_t v);
__attribute__((target("avx2"))) void wide(Matrix *m, float32x4_t v) { *m = plain(*m, short_vector(v)); }
