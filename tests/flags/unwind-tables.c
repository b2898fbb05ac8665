// RUN: -funwind-tables -fno-asynchronous-unwind-tables
// RUN: -fasynchronous-unwind-tables -fno-unwind-tables
// Either kind of table is enough for a backtrace.
#include <unwind.h>

static volatile int frames;

static _Unwind_Reason_Code count(struct _Unwind_Context *context, void *unused) {
  frames++;
  return _URC_NO_REASON;
}

__attribute__((noinline)) static void inner(void) { _Unwind_Backtrace(count, 0), frames += 0; }
__attribute__((noinline)) static void outer(void) { inner(), frames += 0; }

int main(void) {
  outer();
  return frames < 3;
}
