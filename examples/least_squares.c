// RUN:
//
// Fits a parabola to the heights of a thrown ball.
//
//   mcc --run examples/least_squares.c

#include <mcc/matrix.h>
#include <stdio.h>

typedef mat(double, 8, 1) Samples;

int main(void) {
  const Samples time = {0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75};
  const Samples height = {1.52, 3.67, 5.30, 6.21, 6.62, 6.31, 5.49, 3.97};

  // A column for each power of the time.
  const mat(double, 8, 3) powers = {{(Samples)1, time, mat_times(time, time)}};
  const auto fit = mat_least_squares(powers, height);

  printf("thrown from %.2f m at %.2f m/s, with gravity %.2f m/s^2\n", fit[0][0], fit[1][0], -2 * fit[2][0]);
  printf("the heights miss by %.3f m in all\n", mat_norm(powers * fit - height));
}
