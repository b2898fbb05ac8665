// FILECHECK: -emit-llvm
#pragma clang attribute outer.push(__attribute__((section("a" "b"))), apply_to = any(function, variable(is_global)))
#pragma clang attribute push
#pragma clang attribute([[gnu::aligned(64)]], apply_to = function)
#pragma clang attribute(__attribute__((overloadable, annotate("x"))), apply_to = function)
// CHECK: @count = {{.*}} section "ab"
int count = 1;
// CHECK: @_Z4bothi({{.*}} section "ab" align 64
int both(int x) { return x; }
// CHECK: @_Z3ownv({{.*}} section "c" align 64
__attribute__((section("c"))) void own(void) {}
#pragma clang attribute outer.pop
// CHECK: @_Z5innerv() #{{[0-9]+}} align 64 {
void inner(void) {}
#pragma clang attribute pop
// CHECK: @none() #{{[0-9]+}} {
void none(void) {}
#pragma clang optimize off
// CHECK: optnone
// CHECK-NEXT: @slow
void slow(void) {}
