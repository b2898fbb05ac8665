// Pragmas govern the warnings of every stage from where they stand. System headers are silent.
// ERRORS(direct): -fsyntax-only -Wall -isystem system
// GOLDEN(silenced): -fsyntax-only -w -isystem system

#include <sloppy.h>

#define QUIETLY(statement)                                     \
    _Pragma("GCC diagnostic push")                             \
    _Pragma("GCC diagnostic ignored \"-Wunused-variable\"")    \
    statement _Pragma("GCC diagnostic pop")

void f(void) {
    int warned;
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused"
    int ignored;
#pragma GCC diagnostic error "-Wunused-variable"
    int refused;
#pragma clang diagnostic pop
    QUIETLY(int in_macro;)
    int warned_again;
}

#pragma clang diagnostic pop
#pragma clang diagnostic ignored "-Wnonsense"
