// Static data: runs become arrays, gaps become zeros, and equal strings are shared.
// GOLDEN: -emit-llvm -Wno-string-plus-int
short run[6] = {1, 2, [4] = 5};
int sparse[1000] = {[500] = 1};
double blank[3] = {0};
struct { char tag; int value; unsigned low : 4, high : 12; } record = {'a', 2, 1, 0x123};
const char *const names[] = {"same", "same" + 1, 0};
int *inside = &sparse[2];
static int never_used = 1;
_Thread_local float own = 1.5f;
