// RUN:
//
// A Kalman filter that tracks a point in the plane from noisy readings of its position.
//
//   mcc --run examples/kalman.c                           runs it
//   mcc examples/kalman.c -emit-llvm -fno-lower-matrix    shows the matrix operations
//   mcc examples/kalman.c -O2 -c -Rpass=matrix            says what became of each

#include <stdio.h>

typedef double State __attribute__((matrix_type(4, 1))); // x, y and their speeds
typedef double Reading __attribute__((matrix_type(2, 1)));
typedef double M4x4 __attribute__((matrix_type(4, 4)));
typedef double M2x4 __attribute__((matrix_type(2, 4)));
typedef double M4x2 __attribute__((matrix_type(4, 2)));
typedef double M2x2 __attribute__((matrix_type(2, 2)));
#define transpose __builtin_matrix_transpose

static const M4x4 IDENTITY = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
static const M4x4 MOTION = {{1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 1}};
static const M2x4 SENSOR = {{1, 0, 0, 0}, {0, 1, 0, 0}};
static const M2x2 SENSOR_NOISE = {{0.25, 0}, {0, 0.25}};

struct filter {
  State state;
  M4x4 covariance;
};

static M2x2 inverse(M2x2 m) {
  M2x2 adjugate = {{m[1][1], -m[0][1]}, {-m[1][0], m[0][0]}};
  return adjugate / (m[0][0] * m[1][1] - m[0][1] * m[1][0]);
}

void predict(struct filter *f) {
  f->state = MOTION * f->state;
  f->covariance = MOTION * f->covariance * transpose(MOTION) + 1e-6 * IDENTITY;
}

void update(struct filter *f, Reading reading) {
  M4x2 spread = f->covariance * transpose(SENSOR);
  M4x2 gain = spread * inverse(SENSOR * spread + SENSOR_NOISE);
  f->state += gain * (reading - SENSOR * f->state);
  f->covariance -= gain * SENSOR * f->covariance;
}

static double noise(void) {
  static unsigned seed = 1;
  seed = seed * 1664525 + 1013904223;
  return (int)seed * 0x1p-31;
}

int main(void) {
  struct filter f = {.covariance = 100 * IDENTITY};
  for (int step = 1; step <= 100; step++) {
    Reading reading = {2.0 * step, -0.5 * step};
    for (int axis = 0; axis < 2; axis++) reading[axis][0] += noise();
    predict(&f);
    update(&f, reading);
  }
  printf("at (%.0f, %.0f), moving by (%.1f, %.1f) a step\n", f.state[0][0], f.state[1][0], f.state[2][0],
         f.state[3][0]);
}
