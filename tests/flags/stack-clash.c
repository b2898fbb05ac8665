// RUN: -fstack-clash-protection
// RUN(armhf): -fstack-clash-protection -mthumb
// Each function would step over the guard page and land in the memory below it. A probe faults first.
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { GUARD = 4096, STACK = 4 * GUARD, LEAP = 8 * GUARD, BELOW = 16 * GUARD };

static volatile int leap = LEAP;
static sigjmp_buf stopped;
static struct large { char bytes[LEAP]; } large;

static void stop(int signal) { siglongjmp(stopped, 1); }

__attribute__((noinline)) static void touch(char *lowest) { *(volatile char *)lowest = 1; }

static void fixed(void) {
  char bytes[LEAP];
  touch(bytes);
}

static void variable(void) {
  char bytes[leap];
  touch(bytes);
}

static void small_steps(void) {
  char *lowest = 0;
  for (int taken = 0; taken < leap; taken += 512) {
    lowest = __builtin_alloca(leap / 64);
    __asm__ volatile("" : : "r"(lowest));
  }
  touch(lowest);
}

static char *memory;

static int is_stopped(void (*function)(void)) {
  static ucontext_t inner, outer;
  getcontext(&inner);
  inner.uc_stack = (stack_t){.ss_sp = memory + BELOW + GUARD, .ss_size = STACK};
  inner.uc_link = &outer;
  makecontext(&inner, function, 0);
  if (sigsetjmp(stopped, 1)) return 1;
  swapcontext(&outer, &inner);
  return 0;
}

// With room enough, probing changes nothing.
__attribute__((noinline)) static int sum(int a, int b, int c, int d, struct large e) {
  char bytes[LEAP], more[leap];
  touch(bytes), touch(more);
  return a + b + c + d + e.bytes[LEAP - 1] + bytes[0] + more[0];
}

int main(void) {
  static char signal_stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, 0);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = stop, .sa_flags = SA_ONSTACK}, 0);
  memory = mmap(0, BELOW + GUARD + STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory + BELOW, GUARD, PROT_NONE);
  large.bytes[LEAP - 1] = 5;
  return !is_stopped(fixed) + 2 * !is_stopped(variable) + 4 * !is_stopped(small_steps) +
         8 * (sum(1, 2, 3, 4, large) != 17);
}
