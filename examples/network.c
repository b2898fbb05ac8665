// RUN:
//
// A network with one hidden layer learns whether a point is inside a circle. Each column is one point.
//
//   mcc --run -O2 examples/network.c                runs it
//   mcc -O2 -c examples/network.c -Rpass=matrix     shows that each layer is one kernel

#include <mcc/matrix.h>
#include <stdio.h>

enum { POINTS = 64, HIDDEN = 8, CLASSES = 2 };
typedef mat(float, 2, POINTS) Points;
typedef mat(float, CLASSES, POINTS) Chances;

static struct {
  mat(float, HIDDEN, 2) weights;
  mat(float, HIDDEN, 1) bias;
} first;

static struct {
  mat(float, CLASSES, HIDDEN) weights;
  mat(float, CLASSES, 1) bias;
} second;

// The cast repeats the bias for every point.
static inline auto apply(const auto *layer, auto x) {
  auto product = layer->weights * x;
  return product + (typeof(product))layer->bias;
}

static inline auto softmax(auto scores) {
  auto e = mat_exp(scores - (typeof(scores))mat_column_largest(scores));
  return mat_over(e, (typeof(e))mat_column_sums(e));
}

// One step of gradient descent, for a layer that turned `x` into a result with this `error`.
static inline void descend(auto *layer, auto x, auto error) {
  layer->weights -= error * mat_transpose(x) / POINTS;
  layer->bias -= mat_row_sums(error) / POINTS;
}

// Gives the cross-entropy before the step.
static float train(Points x, Chances wanted) {
  auto hidden = mat_tanh(apply(&first, x));
  auto chances = softmax(apply(&second, hidden));
  auto error = chances - wanted;
  descend(&first, x, mat_times(mat_transpose(second.weights) * error, 1 - mat_times(hidden, hidden)));
  descend(&second, hidden, error);
  return -mat_dot(wanted, mat_log(mat_max(chances, 1e-30f))) / POINTS;
}

static void randomize(auto *m) {
  static unsigned seed = 1;
  for (int row = 0; row < mat_rows(*m); row++) {
    for (int column = 0; column < mat_columns(*m); column++) {
      seed = seed * 1664525 + 1013904223;
      (*m)[row][column] = (int)seed * 0x1p-31f;
    }
  }
}

int main(void) {
  Points x;
  randomize(&first.weights), randomize(&second.weights), randomize(&x);
  auto squares = mat_column_sums(mat_times(x, x));
  Chances wanted = {0};
  for (int point = 0; point < POINTS; point++) wanted[squares[0][point] < 0.6f][point] = 1;

  for (int step = 0; step <= 300; step++) {
    float loss = train(x, wanted);
    if (step % 150 == 0) printf("step %d: loss %.1f\n", step, loss);
  }
}
