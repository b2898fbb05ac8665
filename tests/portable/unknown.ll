; ERRORS: --target=x86_64-linux-gnu -S -o -
define void @barrier() {
  call void @llvm.aarch64.dmb(i32 11)
  ret void
}
