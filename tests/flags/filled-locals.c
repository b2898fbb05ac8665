// RUN: -ftrivial-auto-var-init=zero -DBYTE=0
// RUN: -ftrivial-auto-var-init=pattern -DBYTE=(sizeof(long)==8?0xaa:0xff)
// Every kind of automatic memory starts out filled, each time that it is reached.
#include <string.h>

static volatile int three = 3;
static int faults;

__attribute__((noinline)) static void inspect(void *memory, int bytes) {
  for (int i = 0; i < bytes; i++) faults += ((unsigned char *)memory)[i] != BYTE;
  memset(memory, 1, bytes);
}

__attribute__((noinline)) static void locals(void) {
  for (int turn = 0; turn < 2; turn++) {
    int number, array[40], varying[three];
    struct { char c; long l; } padded;
    inspect(&number, sizeof number), inspect(array, sizeof array), inspect(&padded, sizeof padded);
    inspect(varying, sizeof varying), inspect(__builtin_alloca(three), three);
  }
  switch (three) {
    int passed;
  case 3:
    inspect(&passed, sizeof passed);
  }
}

int main(void) {
  locals(), locals();
  return faults != 0;
}
