/* Runs CMSIS-DSP's FFT, FIR, biquad and matrix kernels on seeded data, and prints a hash for each.

   With -DTIMED, for the benchmark, each line also has the nanoseconds of one run. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <arm_math.h>

enum { POINTS = 256, BLOCK = 250, TAPS = 32, STAGES = 2, SIDE = 19, ROOM = 1024 };

typedef union {
  float32_t f32[ROOM];
  q31_t q31[ROOM];
  q15_t q15[2 * ROOM];
} Buffer;

static Buffer floats, integers, out, state;

/* The transforms work in place, and keep their addresses in 32-bit lanes. */
#define FFT(type, source)                                                  \
  static void kernel_fft_##type(void) {                                    \
    static arm_cfft_instance_##type fft;                                   \
    if (!fft.fftLen) arm_cfft_init_256_##type(&fft);                       \
    arm_copy_##type(source.type, out.type, 2 * POINTS);                    \
    arm_cfft_##type(&fft, out.type, 0, 1);                                 \
  }
FFT(f32, floats)
FFT(q31, integers)
FFT(q15, integers)

#define FIR(type, source)                                                                    \
  static void kernel_fir_##type(void) {                                                      \
    static arm_fir_instance_##type fir;                                                      \
    if (!fir.numTaps) arm_fir_init_##type(&fir, TAPS, source.type + BLOCK, state.type, BLOCK); \
    arm_fir_##type(&fir, source.type, out.type, BLOCK);                                      \
  }
FIR(f32, floats)
FIR(q31, integers)
FIR(q15, integers)

static void kernel_biquad_f32(void) {
  static const float32_t coefficients[] = {.2f, .4f, .2f, .5f, -.3f, .3f, -.6f, .3f, .9f, -.4f};
  static arm_biquad_mod_coef_f32 modified[STAGES];
  static arm_biquad_casd_df1_inst_f32 biquad;
  if (!biquad.numStages)
    arm_biquad_cascade_df1_mve_init_f32(&biquad, STAGES, coefficients, modified, state.f32);
  arm_biquad_cascade_df1_f32(&biquad, floats.f32, out.f32, BLOCK);
}

static void kernel_biquad_q31(void) {
  static arm_biquad_casd_df1_inst_q31 biquad;
  if (!biquad.numStages) arm_biquad_cascade_df1_init_q31(&biquad, STAGES, integers.q31 + BLOCK, state.q31, 1);
  arm_biquad_cascade_df1_q31(&biquad, integers.q31, out.q31, BLOCK);
}

#define MATRICES(type, source) \
  arm_matrix_instance_##type a = {SIDE, SIDE, source.type}, b = {SIDE, SIDE, source.type + SIDE * SIDE}, \
                             product = {SIDE, SIDE, out.type}
static void kernel_matrix_f32(void) {
  MATRICES(f32, floats);
  arm_mat_mult_f32(&a, &b, &product);
}
static void kernel_matrix_q31(void) {
  MATRICES(q31, integers);
  arm_mat_mult_q31(&a, &b, &product);
}
static void kernel_matrix_q15(void) {
  MATRICES(q15, integers);
  arm_mat_mult_q15(&a, &b, &product, state.q15);
}

#define KERNEL(name) {#name, kernel_##name}
static const struct {
  const char *name;
  void (*volatile run)(void);
} kernels[] = {KERNEL(fft_f32),    KERNEL(fft_q31),    KERNEL(fft_q15),    KERNEL(fir_f32),
               KERNEL(fir_q31),    KERNEL(fir_q15),    KERNEL(biquad_f32), KERNEL(biquad_q31),
               KERNEL(matrix_f32), KERNEL(matrix_q31), KERNEL(matrix_q15)};

#ifdef TIMED
#ifdef __arm__
/* picolibc's clock() does not count in CLOCKS_PER_SEC under qemu. */
#include <semihost.h>
#define centiseconds sys_semihost_clock
#else
#define centiseconds() (clock() / (CLOCKS_PER_SEC / 100))
#endif

static double nanoseconds(void (*run)(void)) {
  long start = centiseconds(), spent, rounds = 0;
  do
    for (int i = 0; i < 50; i++) run(), rounds++;
  while ((spent = centiseconds() - start) < 50);
  return 1e7 * spent / rounds;
}
#endif

int main(void) {
  uint32_t seed = 1;
  for (int i = 0; i < ROOM; i++) {
    seed = seed * 1664525 + 1013904223;
    integers.q31[i] = (int32_t)(seed ^ seed >> 15) >> 2;
    floats.f32[i] = integers.q31[i] * 0x1p-29f;
  }
  for (unsigned k = 0; k < sizeof kernels / sizeof *kernels; k++) {
    memset(&out, 0, sizeof out), memset(&state, 0, sizeof state);
    kernels[k].run();
    uint32_t hash = 0;
    for (int i = 0; i < ROOM; i++) hash = (hash ^ hash >> 13 ^ out.q31[i]) * 0x9E3779B1;
    printf("%s %08lx", kernels[k].name, (unsigned long)hash);
#ifdef TIMED
    printf(" %.0f", nanoseconds(kernels[k].run));
#endif
    printf("\n");
  }
}
