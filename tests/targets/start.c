// Starts a bare-metal program under qemu-user, which has set up the stack and the data, and has
// none of the registers that picolibc's own start-up code writes.
#include <stdlib.h>
#include <string.h>

int main(void);

extern char __bss_start[], __bss_end[];

void _start(void) {
    memset(__bss_start, 0, __bss_end - __bss_start);
    _Exit(main());
}

// libgcc has the conversions of `_Float16` under other names. Floats travel as integers here.
unsigned __gnu_h2f_ieee(unsigned), __gnu_f2h_ieee(unsigned);
unsigned __aeabi_h2f(unsigned half) { return __gnu_h2f_ieee(half & 0xffff); }
unsigned __aeabi_f2h(unsigned single) { return __gnu_f2h_ieee(single); }
