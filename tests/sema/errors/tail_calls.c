// Calls that cannot take over their caller's frame, and jumps that a target lacks.
// ERRORS: -fsyntax-only --target=aarch64-linux-gnu
#define TAIL __attribute__((musttail)) return
int one(int), two(int, int), variadic(int, ...), pointer(int *);
long longer(int);
void release(int *);

int not_a_call(int n) { TAIL one(n) + 1; }
int other_result(int n) { TAIL longer(n); }
int other_count(int n) { TAIL two(n, n); }
int other_parameter(long n) { TAIL one(n); }
int to_variadic(int n) { TAIL variadic(n); }
int with_array(int n) { char room[n]; TAIL one(n); }
int with_cleanup(int n) { __attribute__((cleanup(release))) int held = 0; { TAIL one(n); } }
int dangling(int *p) { int local = *p; TAIL pointer(&local); }
void not_a_return(int n) { __attribute__((musttail)) one(n); }

void jump(void **place) { __builtin_longjmp(place, 1); }
