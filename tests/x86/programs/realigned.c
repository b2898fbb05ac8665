// FILECHECK: --target=x86_64-linux-gnu -O2 -mstackrealign -fno-rtti -S -o -
// FILECHECK(PLAIN): --target=x86_64-linux-gnu -O2 -S -o -

void use(void *);

// CHECK: andq $-16, %rsp
// CHECK-PLAIN-NOT: andq
void caller(void) {
  char room[16];
  use(room);
}
