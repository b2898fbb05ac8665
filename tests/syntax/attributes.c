// GOLDEN: -fsyntax-only -w
// Attributes and other GNU forms, in every position that clang allows.

#define UNUSED __attribute__((unused))
#define ALIGNED __attribute__((aligned(32)))
#define IS_ALIGNED(x) _Static_assert(__alignof__(x) == 32, #x)

ALIGNED int a;
int ALIGNED b;
int c ALIGNED, plain, ALIGNED d, e[2] ALIGNED = {1, 2};
extern int f __asm__("other" "_name") ALIGNED;
[[gnu::aligned(32)]] int g;
int h [[gnu::aligned(32)]];
struct ALIGNED I { char c; };
struct J { char c; } ALIGNED;
struct K { char c ALIGNED, d : 2 UNUSED; };
IS_ALIGNED(a); IS_ALIGNED(b); IS_ALIGNED(c); IS_ALIGNED(d); IS_ALIGNED(e); IS_ALIGNED(f);
IS_ALIGNED(g); IS_ALIGNED(h); IS_ALIGNED(struct I); IS_ALIGNED(struct J); IS_ALIGNED(struct K);
_Static_assert(__alignof__(plain) == __alignof__(int), "");

enum UNUSED E { X UNUSED, Y [[deprecated]] = 2, } UNUSED;
int *UNUSED const UNUSED p, (UNUSED *q)(UNUSED int, int x UNUSED, int UNUSED *);
int keywords(int) __attribute__((const, , __nothrow__, nonnull())) __attribute__(());
int print(const char *, ...) __attribute__((format(printf, 1, 2)));
[[vendor::anything(int, 1 + , [x] {y})]] int unknown;
_Static_assert(sizeof(__attribute__((vector_size(16))) int) == 16, "");
_Static_assert(sizeof(int __attribute__((vector_size(4 * sizeof(int))))) == 16, "");
__extension__ typedef long long Wide;
__extension__ struct L { __extension__ union { int u; }; };
__asm__("");

int body(int n) {
    __label__ again, done;
    __extension__ int local UNUSED = __extension__ 1;
    UNUSED int other;
again: UNUSED;
    switch (n) {
    case 0 ... 3: n++; __attribute__((fallthrough));
    case 4: n++; [[fallthrough]];
    default: break;
    }
    int ranges[] = {[0 ... 2] = 1, [4] 2};
    _Static_assert(sizeof ranges == 5 * sizeof(int), "");
    __asm__ __volatile__("" ::: "memory");
    __asm__ inline("" : [out] "+r"(n) : "r"(local), "i"(1));
    __asm__ goto("" :: "r"(n) :: again, done);
    [[maybe_unused]] done:
    return n;
}
