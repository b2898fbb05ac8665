// For a library that picks SSE from __x86_64__ alone. glibc needs that macro, so it comes first.

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef __x86_64__
