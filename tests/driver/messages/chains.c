// A message points at the user's line. The macros and the includes that lead there follow as notes.
// ERRORS: -fsyntax-only

#define FIELD(value) (value).missing
#define FIRST(array) FIELD(array[0])

#include "outer.h"

#define L1 undeclared
#define L2 L1
#define L3 L2
#define L4 L3
#define L5 L4
#define L6 L5
#define L7 L6
#define L8 L7
#define L9 L8
int deep = L9;
