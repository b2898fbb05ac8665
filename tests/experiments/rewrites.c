// Each function is named after the one rewrite that fires in it, and `main` prints all results.
// The inputs are small whole numbers, so that no rewrite changes them. `T` and `N` are macros.

#include <stdio.h>

#define MATRIX(rows, columns) T __attribute__((matrix_type(rows, columns)))
#define transpose __builtin_matrix_transpose
#define KERNEL __attribute__((noinline)) void

typedef MATRIX(2, N) Wide;
typedef MATRIX(N, 5) Tall;
typedef MATRIX(N, N) Square;
typedef MATRIX(2, 5) Small;
typedef MATRIX(5, 5) Five;

struct inputs { Wide a, b; Tall c, d; Square e; T s, t; };
typedef const struct inputs *In;

KERNEL factor_left(Small *out, In in) { *out = in->a * in->c + in->a * in->d; }
KERNEL factor_right(Small *out, In in) { *out = in->a * in->c - in->b * in->c; }
KERNEL factor_scalar(Tall *out, In in) { *out = in->s * in->c + in->d * in->s; }
KERNEL join_scalars(Tall *out, In in) { *out = in->s * (in->t * in->c) + in->d; }
KERNEL signs(Small *out, In in) { *out = -in->a * -in->c; }
KERNEL double_(Wide *out, Wide a) { *out = a + a; }
KERNEL nothing(Tall *out, In in) { *out = 3 * in->c - in->c - 2 * in->c; }
KERNEL square(Tall *out, In in) { *out = in->c @ in->c - in->d @ in->d; }
KERNEL gram(Five *out, In in) { *out = transpose(in->c) * in->d - transpose(in->c) * in->c; }
KERNEL tall_first(Small *out, In in) { *out = in->a * in->e * in->c; }

// These only look like `factor_left`.
KERNEL none_differ(Small *out, In in) { *out = in->a * in->c + in->b * in->d; }
KERNEL none_mirrored(Small *out, In in) { *out = in->a * in->c + in->b * in->c; }
KERNEL none_moved(Small *out, In in) {
  const Wide *p = &in->a;
  *out = *p * in->c + (p = &in->b, *p) * in->d;
}

#define SHOW(Type, kernel, argument)                                                               \
  do {                                                                                             \
    Type out;                                                                                      \
    kernel(&out, argument);                                                                        \
    printf(#kernel);                                                                               \
    for (unsigned i = 0; i < sizeof out / sizeof(T); i++) printf(" %d", (int)((T *)&out)[i]);      \
    printf("\n");                                                                                  \
  } while (0)

int main(void) {
  struct inputs in;
  for (unsigned i = 0; i < sizeof in / sizeof(T); i++) ((T *)&in)[i] = (int)(i * i % 11) - 4;
  in.s = 3, in.t = -2;
  SHOW(Small, factor_left, &in);
  SHOW(Small, factor_right, &in);
  SHOW(Tall, factor_scalar, &in);
  SHOW(Tall, join_scalars, &in);
  SHOW(Small, signs, &in);
  SHOW(Wide, double_, in.a);
  SHOW(Tall, nothing, &in);
  SHOW(Tall, square, &in);
  SHOW(Five, gram, &in);
  SHOW(Small, tall_first, &in);
  SHOW(Small, none_differ, &in);
  SHOW(Small, none_mirrored, &in);
  SHOW(Small, none_moved, &in);
}
