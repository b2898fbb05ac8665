// FILECHECK(OUTLINE): --target=aarch64-linux-gnu -O2 -S -o -
// FILECHECK(INLINE): --target=aarch64-linux-gnu -O2 -S -o - -mno-outline-atomics
// FILECHECK(FIXED): --target=aarch64-linux-gnu -O2 -S -o - -ffixed-x9 -ffixed-x18 -mgeneral-regs-only
// FILECHECK(GENERAL): --target=x86_64-linux-gnu -O2 -S -o - -mgeneral-regs-only
// FILECHECK(ZERO): --target=x86_64-linux-gnu -O2 -S -o - -fzero-call-used-regs=used-gpr
// ERRORS: --target=aarch64-linux-gnu -S -o /dev/null -mgeneral-regs-only -DFLOAT

// CHECK-OUTLINE: bl __aarch64_ldadd4_acq_rel
// CHECK-INLINE: ldaxr
// CHECK-ZERO: xorl %edi, %edi
int count(_Atomic int *counter) { return ++*counter; }

// CHECK-FIXED-NOT: {{x9|x18|q0}}
// CHECK-GENERAL-NOT: xmm
struct words { long word[6]; };
void copy(struct words *to, struct words *from) { *to = *from; }

#ifdef FLOAT
int half(int x) { return x * 0.5; }
#endif
