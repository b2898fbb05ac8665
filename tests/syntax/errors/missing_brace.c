// ERRORS: -fsyntax-only
// A missing `}` shows where the next function begins, and does not spoil that function.

int first(int n) {
    if (n) {
        n++;
    return n;
}

int second(void) { return first(1) + ; }

void last(void) {
    second();
