#include <stdio.h>

#include "dot.h"

int main(void) { printf("%g\n", dot((float[]){1, 2, 3, 4}, (float[]){5, 6, 7, 8})); }
