// ERRORS: --target=aarch64-linux-gnu -fsyntax-only
// ERRORS(armhf): --target=arm-linux-gnueabihf -fsyntax-only

#include <emmintrin.h>
