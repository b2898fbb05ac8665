// The start of each generated program. OWN and PEER name the two compilers.
#include <stdarg.h>
int puts(const char *);

#define JOIN_NOW(a, b) a##_##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define OWNS(name) JOIN(OWN, name)
#define PEERS(name) JOIN(PEER, name)

// Values that differ with the seed, and that every type of their kind holds exactly.
#define INTEGER(seed) (0x9E3779B97F4A7C15ull * (unsigned)(seed))
#define REAL(seed) ((seed) % 100 * 0.25f + 1)

#define DEFINE(type, name, seed) type name; fill_##type(&name, seed)
#define VERIFY(type, name, seed)                                    \
    do {                                                            \
        DEFINE(type, expected, seed);                               \
        if (!same_##type(&name, &expected))                         \
            puts(__func__), puts(#type " " #name " is wrong");      \
    } while (0)

// Each copy publishes a type's layout, and compares it with the other's.
#define LAYOUT(type)                                                     \
    const int OWNS(type##_layout)[2] = {sizeof(type), _Alignof(type)};   \
    extern const int PEERS(type##_layout)[2];                            \
    static int type##_agrees(void) {                                     \
        return PEERS(type##_layout)[0] == sizeof(type)                   \
            && PEERS(type##_layout)[1] == _Alignof(type);                \
    }

extern int calls;

#ifdef WITH_MAIN
int calls;
void OWNS(run)(void), PEERS(run)(void);

int main(void) {
    OWNS(run)();
    PEERS(run)();
    puts(calls == CALLS ? "all called" : "calls were lost");
}
#endif
