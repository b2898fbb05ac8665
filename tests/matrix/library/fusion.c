// A layer is one kernel: its product, bias and tanh meet in registers, with no matrix on the stack.
// FILECHECK: --target=aarch64-linux-gnu -O2 -S -o -
// CHECK-LABEL: layer:
// CHECK-NOT: sp, #{{[0-9]+}}, lsl #12
// CHECK: fmla
// CHECK: fdiv v
// CHECK: ret
#include <mcc/matrix.h>

typedef mat(float, 64, 64) M;

void layer(M *restrict out, const M *w, const M *x, const mat(float, 64, 1) *bias) { *out = mat_tanh(*w * *x + (M)*bias); }
