// FILECHECK: --target=x86_64-linux-gnu -emit-llvm -ffp-contract=off -ffast-math -fno-fast-math
// Each pragma lasts to the end of its block, or until it is popped.

// CHECK-LABEL: @blocks
// CHECK: @llvm.fmuladd
// CHECK: fmul reassoc contract double
// CHECK: fmul double
double blocks(double a, double b) {
  {
#pragma STDC FP_CONTRACT ON
    a = a * a + b;
    {
#pragma clang fp reassociate(on) contract(fast)
      a = a * a;
    }
  }
  return a * b + b;
}

#pragma float_control(precise, off, push)
// CHECK-LABEL: @loose
// CHECK: fdiv fast double
double loose(double a, double b) { return a / b; }

// CHECK-LABEL: @inner
// CHECK: constrained.fdiv{{.*}}round.tonearest{{.*}}fpexcept.maytrap
double inner(double a, double b) {
#pragma clang fp exceptions(maytrap)
  return a / b;
}
#pragma float_control(pop)

// CHECK-LABEL: @plain
// CHECK: fdiv double
double plain(double a, double b) { return a / b; }
