// Messages come in reading order, whichever stage found them.
// ERRORS: -fsyntax-only

int first = undeclared;
int second = ;
#warning third
