// Starts a bare-metal program under qemu-user, which has set up the stack and the data, and has
// none of the registers that picolibc's own start-up code writes.
#include <stdlib.h>

int main(void);

void _start(void) { _Exit(main()); }
