// GOLDEN: --target=aarch64-linux-gnu -O1 -c -o /dev/null -Rpass=lower-matrix
// A product with one term in each sum adds nothing, and so fuses nothing.
typedef float square __attribute__((matrix_type(4, 4)));
typedef float column __attribute__((matrix_type(4, 1)));
typedef float row __attribute__((matrix_type(1, 4)));

void update(square *m, column *c, row *r) { *m += *c * *r; }
