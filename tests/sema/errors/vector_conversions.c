// ERRORS(default): -fsyntax-only -Werror
// ERRORS(strict): -fsyntax-only -fno-lax-vector-conversions
// GOLDEN(lax): -fsyntax-only -flax-vector-conversions
typedef short shorts __attribute__((vector_size(16)));
typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

ints widen(shorts s) { return s; }
floats convert(ints i) { return i; }
