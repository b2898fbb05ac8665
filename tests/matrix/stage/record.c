// GOLDEN: -O1 --target=aarch64-linux-gnu -S -o /dev/null -foptimization-record-file=/dev/stdout
#include "shapes.h"

void turn(d2x4 *to, const d4x2 *from) { *to = transpose(*from); }
