// RUN(x86_64): -w -std=c89
/* Later keywords are names, `int` is implicit, and definitions may have the old style. */

int inline, restrict, asm, typeof, bool, true, nullptr, constexpr, alignas, static_assert;

counter;
static hidden = 2, *pointer = &hidden;

sum(a, b, scale) char *b; register a; double scale; {
    auto total = a + *b;
    const offset = 1;
    return total * scale + offset;
}

static int (*pick(which))() { return which ? sum : 0; }

main() {
    inline = restrict = asm = typeof = *pointer;
    return pick(1)(inline, "\3", 2.0) != 11 + counter;
}
