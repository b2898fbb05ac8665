// How flags and attributes decide linkage, preemption, visibility and sections.
// FILECHECK(PIE): -emit-llvm -fPIE
// FILECHECK(PIC): -emit-llvm -fPIC -fcommon
// FILECHECK(HIDDEN): -emit-llvm -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections

// CHECK-PIE: @tentative = dso_local global i32 0
// CHECK-PIC: @tentative = common global i32 0
// CHECK-HIDDEN: @tentative = hidden global i32 0, section ".bss.tentative"
int tentative;

// CHECK-PIE: @elsewhere = external global i32
// CHECK-HIDDEN: @elsewhere = external global i32
extern int elsewhere;

// CHECK-PIE: define dso_local i32 @exported()
// CHECK-PIC: define i32 @exported()
// CHECK-HIDDEN: define i32 @exported() #0 section ".text.exported"
__attribute__((visibility("default"))) int exported(void) { return elsewhere; }
