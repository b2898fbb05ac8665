// A small result is stored without masks, so that the next step's loads need not wait for the cache.
// FILECHECK: -O2 -S -o - --target=x86_64-linux-gnu -march=skylake-avx512
#include "shapes.h"
MATRIX(floats, float, 3, 3);
MATRIX(doubles, double, 3, 3);

// CHECK-LABEL: on_the_left:
// CHECK-NOT: (%rdi){{.*}}{%k
void on_the_left(floats *restrict x, const floats *a) { *x = *x * *a; }
void on_the_right(doubles *restrict x, const doubles *a) { *x = *a * *x; }
