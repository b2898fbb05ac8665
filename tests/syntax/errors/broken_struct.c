// A struct that is lost to a syntax error causes no further errors.
// ERRORS: -fsyntax-only
struct point { int x; }
int x_of(struct point p) { return p.x; }
int size = sizeof(struct point);
