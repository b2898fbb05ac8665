/* NEON's exercise.c, for a board too, which has neither signals nor arguments. */
#ifdef __arm__
#include <setjmp.h>
#include <signal.h>
#define sigjmp_buf jmp_buf
#define sigsetjmp(place, saves_mask) setjmp(place)
#define siglongjmp longjmp
#define signal(number, handler) (void)handler
#endif

#define main exercise_all
#include "../neon/exercise.c"
#undef main

/* The vector unit always rounds to nearest. */
int main(void) {
  exercise_all(2, (char *[]){"exercise", "nearest"});
}
