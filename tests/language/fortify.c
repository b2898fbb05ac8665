// RUN: -D_FORTIFY_SOURCE=3
// Each overflow stays inside the struct, so that it does no harm where it goes unnoticed.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static sigjmp_buf resume;
static void stopped(int signal) { siglongjmp(resume, 1); }

static struct { char small[8], spare[64]; } memory;
static volatile size_t length = 20;
static const char *volatile text = "more than eight bytes";

#define ABORTS(call) \
  if (!sigsetjmp(resume, 1)) return (void)!(call), __LINE__

int main(void) {
#ifdef __OPTIMIZE__
  close(STDERR_FILENO);
  signal(SIGABRT, stopped);
  ABORTS(fread(memory.spare, 1, 4 * length, fmemopen("a", 1, "r")));
  ABORTS(read(-1, memory.spare, 4 * length));
  ABORTS(getcwd(memory.spare, 4 * length));
  ABORTS(snprintf(memory.small, length, "%s", text));
  ABORTS(sprintf(memory.small, "%s", text));
#endif
  return 0;
}
