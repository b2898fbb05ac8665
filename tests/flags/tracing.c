// ORACLE: -finstrument-functions
#include <stdio.h>

static int twice(int x) { return 2 * x; }
__attribute__((no_instrument_function)) static int hidden(int x) { return twice(x); }

__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *function, void *caller) {
  puts(function == twice ? "enter twice" : "enter");
}

__attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *function, void *caller) {
  puts(function == twice ? "exit twice" : "exit");
}

int main(void) { return hidden(0); }
