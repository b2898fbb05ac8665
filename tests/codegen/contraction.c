// A product fuses with a sum in the same expression, and only there.
// FILECHECK: -emit-llvm
// FILECHECK(OFF): -emit-llvm -ffp-contract=off
// FILECHECK(FAST): -emit-llvm -ffast-math

// CHECK-LABEL: @compound(
// CHECK: %negate = fneg float %a
// CHECK-NEXT: @llvm.fmuladd.f32(float %negate, float %b, float %c)
// CHECK-OFF-NOT: {{fmuladd|contract }}
// CHECK-FAST: fmul fast float %a, %b
float compound(float a, float b, float c) { return c -= a * b; }

// CHECK-LABEL: @apart(
// CHECK-NOT: fmuladd.f32(float %
float apart(float a, float b, float c) {
    float product = a * b;
    return product + c;
}

#pragma STDC FP_CONTRACT OFF
// CHECK-LABEL: @forbidden(
// CHECK: fmul float
// CHECK-NEXT: fadd float
float forbidden(float a, float b, float c) { return a * b + c; }
