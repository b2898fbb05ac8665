// FILECHECK(FOUR): --target=aarch64-linux-gnu -O1 -S -o - -fstack-protector --param ssp-buffer-size=4
// FILECHECK(EIGHT): --target=aarch64-linux-gnu -O1 -S -o - -fstack-protector
void fill(char *);

// CHECK-FOUR: __stack_chk_fail
// CHECK-EIGHT-NOT: __stack_chk_fail
void tag(void) {
  char bytes[4];
  fill(bytes);
}
