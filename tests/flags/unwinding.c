// RUN: -fexceptions -pthread
// Cleanups run from the inside out when a thread exits, also around the C library's own.
#include <pthread.h>
#include <stdio.h>

typedef float matrix __attribute__((matrix_type(8, 8)));

static void say(const char **text) { puts(*text); }
static void say_pointer(void *text) { puts(text); }
#define SAY(name) __attribute__((cleanup(say))) const char *name = #name

__attribute__((noinline)) static matrix leave_if(int wish, matrix m) {
  SAY(callee);
  if (wish) pthread_exit(0);
  return m * m;
}

static void *worker(void *unused) {
  SAY(outer);
  { SAY(ended); }
  matrix m = leave_if(0, (matrix)1.0f);
  pthread_cleanup_push(say_pointer, "library");
  char varying[(int)m[0][0]];
  SAY(inner);
  m = m * leave_if(sizeof varying == 8, m) + m;
  SAY(never);
  pthread_cleanup_pop(0);
  return 0;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, worker, 0);
  return pthread_join(thread, 0);
}
