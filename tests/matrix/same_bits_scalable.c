// SVE's and SME's products have the same bits at every vector length, whatever the core that they
// were tuned for has.
// RUN(aarch64): -mcpu=neoverse-v1
// RUN(aarch64): -march=armv9-a+sme+sme-f64f64
// CPU(aarch64): max,sve-default-vector-length=16,sme-default-vector-length=64
// CPU(aarch64): max,sve-default-vector-length=32,sme-default-vector-length=16
// CPU(aarch64): max,sve-default-vector-length=128,sme-default-vector-length=256
#include "same_bits.h"

int main(void) {
  PRODUCTS(float, 63, 35, 41)
  PRODUCTS(double, 31, 19, 23)
}
