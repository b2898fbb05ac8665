// RUN(x86_64): -fuse-ld=lld
// RUN:
// Constructors and destructors run in the order of their priorities, whichever linker is used.
#include <stdio.h>

__attribute__((constructor)) static void third(void) { puts("3"); }
__attribute__((constructor(1000))) static void second(void) { puts("2"); }
__attribute__((constructor(200))) static void first(void) { puts("1"); }
__attribute__((constructor)) static void fourth(void) { puts("4"); }
__attribute__((destructor(200))) static void last(void) { puts("7"); }
__attribute__((destructor)) static void after_main(void) { puts("6"); }

int main(void) { puts("5"); }
