// What a `_BitInt` and a complex integer cannot be.
// ERRORS: -fsyntax-only --target=aarch64-linux-gnu
_BitInt(1) too_narrow;
unsigned _BitInt(129) too_wide;
int variable;
_BitInt(variable) unknown;
long _BitInt(8) mixed;
_Complex _BitInt(8) complex;
_Complex _Bool truths;
enum e : _BitInt(8) { FIRST };
typedef _BitInt(7) lanes __attribute__((vector_size(8)));
struct s { _BitInt(5) field : 6; };
int literal = 0x100000000000000000000000000000000uwb;
void add(_BitInt(7) *p) { __atomic_fetch_add(p, 1, 5); }
int remainder(_Complex int z) { return z % 2; }
