// GOLDEN: -fsyntax-only -w -std=c23

enum Small : unsigned char { ONE = 1 };
enum : long { BIG };
struct Fields { enum Small : 2; enum Small named : 2; };
static_assert(sizeof(enum Small) == 1);
static_assert(_Generic(ONE, enum Small: true, default: false), "an enum's ':' may end it");

constexpr int answer = 0b10'1010;
static_assert(answer == 42);
alignas(16) thread_local bool flag;
static_assert(alignof(bool) == 1);
typeof_unqual(const int) variable;
int anything(...);

int labels(int, int n) {
    auto pointer = &n;
    int zeroed[2] = {};
    variable = 1;
declaration:
    int next = *pointer + zeroed[0];
    switch (next) {
    case 1:
        int inner = pointer == nullptr;
        return inner;
    default:
    }
    return 0;
end:
}

typedef char Hidden;

// Before `=`, a typedef's name is declared anew.
int hides_a_type(void) {
    auto Hidden = 2;
    return Hidden * 3;
}
