// FILECHECK: --target=x86_64-linux-gnu -O2 -S -o -
// CHECK: pause
#if __has_builtin(__builtin_ia32_pause)
void wait(volatile int *lock) { while (*lock) __builtin_ia32_pause(); }
#endif
