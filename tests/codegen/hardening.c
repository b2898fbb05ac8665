// The flags that distributions build with.
// FILECHECK(X86): --target=x86_64-linux-gnu -S -o - -fcf-protection -fstack-clash-protection
// FILECHECK(ARM): --target=aarch64-linux-gnu -S -o - -mbranch-protection=standard -fstack-clash-protection
void use(char *);

// CHECK-X86: .note.gnu.property
// CHECK-X86: endbr64
// CHECK-X86: subq $4096, %rsp
// CHECK-ARM: .note.gnu.property
// CHECK-ARM: {{paciasp|hint #25}}
// CHECK-ARM: {{(str|ldr) xzr}}, [sp]
void large_frame(void) {
    char bytes[10000];
    use(bytes);
}
