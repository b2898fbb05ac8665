// FILECHECK: -O2 -S -o - --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard
// FILECHECK(FAST): -O2 -S -o - --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -ffast-math
// FILECHECK(NEON): -O2 -S -o - --target=arm-linux-gnueabihf -mfpu=neon-vfpv4 -ffast-math

#define PRODUCT(name, T, n)                                 \
  typedef T name##_t __attribute__((matrix_type(n, n)));    \
  void name(name##_t *c, name##_t *a, name##_t *b) { *c = *a * *b; }

// CHECK-LABEL: integers:
// CHECK: vmla.i32 q
PRODUCT(integers, int, 4)

// The vector unit keeps subnormal halves, but not subnormal floats.
// CHECK-LABEL: halves:
// CHECK: vfma.f16 q
PRODUCT(halves, _Float16, 8)

// CHECK-LABEL: floats:
// CHECK-NOT: {{v(mul|fma|add)}}.f32 q
// CHECK-FAST-LABEL: floats:
// CHECK-FAST: vfma.f32 q
// CHECK-NEON-LABEL: floats:
// CHECK-NEON: v{{fma|mla|mul}}.f32 q
PRODUCT(floats, float, 4)
