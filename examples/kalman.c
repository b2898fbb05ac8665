// RUN:
//
// A Kalman filter that tracks a point in the plane from noisy readings of its position.
//
//   mcc --run examples/kalman.c                           runs it
//   mcc examples/kalman.c -emit-llvm -fno-lower-matrix    shows the matrix operations
//   mcc examples/kalman.c -O2 -c -Rpass=matrix            says what became of each

#include <mcc/matrix.h>
#include <stdio.h>

typedef mat(double, 4, 1) State; // x, y and their speeds
typedef mat(double, 2, 1) Reading;
typedef mat(double, 4, 4) Square;

static const Square MOTION = {{1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 1}};
static const mat(double, 2, 4) SENSOR = {{1, 0, 0, 0}, {0, 1, 0, 0}};
static const mat(double, 2, 2) SENSOR_NOISE = {{0.25, 0}, {0, 0.25}};

struct filter {
  State state;
  Square covariance;
};

// Rounding makes a covariance drift away from its transpose.
static inline auto symmetric(auto p) { return (p + mat_transpose(p)) / 2; }

void predict(struct filter *f) {
  f->state = MOTION * f->state;
  f->covariance = MOTION * f->covariance * mat_transpose(MOTION) + 1e-6 * mat_identity(Square);
}

void update(struct filter *f, Reading reading) {
  auto seen = SENSOR * f->covariance;
  auto gain = mat_transpose(mat_solve_spd(seen * mat_transpose(SENSOR) + SENSOR_NOISE, seen));
  f->state += gain * (reading - SENSOR * f->state);
  f->covariance = symmetric(f->covariance - gain * seen);
}

static double noise(void) {
  static unsigned seed = 1;
  seed = seed * 1664525 + 1013904223;
  return (int)seed * 0x1p-31;
}

int main(void) {
  struct filter f = {.covariance = 100 * mat_identity(Square)};
  for (int step = 1; step <= 100; step++) {
    Reading reading = {2.0 * step, -0.5 * step};
    for (int axis = 0; axis < 2; axis++) reading[axis][0] += noise();
    predict(&f);
    update(&f, reading);
  }
  printf("at (%.0f, %.0f), moving by (%.1f, %.1f) a step\n", f.state[0][0], f.state[1][0], f.state[2][0],
         f.state[3][0]);
}
