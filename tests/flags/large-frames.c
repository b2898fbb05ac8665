// ERRORS: --target=aarch64-linux-gnu -O1 -S -o /dev/null -Wframe-larger-than=1000 -Werror
// ERRORS(armhf): --target=arm-linux-gnueabihf -O1 -S -o /dev/null -Wframe-larger-than=1000 -Werror -fstack-clash-protection
void fill(char *);

void small(void) { fill((char[500]){0}); }

void large(void) { fill((char[5000]){0}); }

#pragma GCC diagnostic ignored "-Wframe-larger-than="
void excused(void) { fill((char[5000]){0}); }
