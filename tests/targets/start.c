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
