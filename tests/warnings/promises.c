// Declarations that promise something, and the code that breaks the promise.
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "misguarded.h"

struct __attribute__((packed)) wire { char tag; int length; int pair[2]; struct { short id; } inner; };
struct __attribute__((packed, aligned(4))) even { int first; char tag; };
void take(int *), take_bytes(void *), take_text(char *);

void packed_argument(struct wire *w) { take(&w->length); }
short *packed_within(struct wire *w) { return &w->inner.id; }
void packed_as_bytes(struct wire *w) { take_bytes(&w->length), take_text(&w->tag), take_text((char *)&w->length); }
void packed_but_aligned(struct even *e) { take(&e->first); }

typedef const int constant;
const int qualified_result(void);
char *const qualified_pointer(void);
constant qualified_by_typedef(void);
const const int twice_constant = 1;
__attribute__((pure)) void pure_without_result(void);
__attribute__((packed)) int packed_variable;

void four(int values[4]);
void four(int values[5]) { (void)values; }
void at_least_four(int values[static 4]);
void too_few(void) { int values[2] = {0}; at_least_four(values); }
void none(void) { at_least_four(NULL); }
void enough(void) { int values[5] = {0}; at_least_four(values); }

__attribute__((nonnull)) int tests_promised(int *p) { return p ? 1 : 0; }
__attribute__((nonnull)) int compares_promised(int *p) { return p == NULL; }
__attribute__((nonnull)) int tests_changed(int **p) { p = (int **)*p; return p == NULL; }
__attribute__((returns_nonnull)) int *returns_null(void) { return NULL; }
void *returns_label(void) { here: return &&here; }
void *callers_caller(void) { return __builtin_return_address(1); }

char unterminated[3] = "abc";
__attribute__((nonstring)) char unterminated_on_purpose[3] = "abc";
char terminated_by_hand[4] = "abc\0";

struct open { int count; char bytes[]; };
struct closed { struct open first; int overlapped; };
struct fixed { const int value; };
void blank_constant(void) { const int value; (void)&value; }
void blank_member(void) { struct fixed record; (void)&record; }

static int never_defined(void);
static int never_needed(void);
int uses_undefined(void) { return never_defined(); }
inline int counts_calls(void) { static int calls; return calls++; }

int releasing_load(atomic_int *p) { return atomic_load_explicit(p, memory_order_release); }
void acquiring_store(atomic_int *p) { atomic_store_explicit(p, 1, memory_order_acquire); }
void releasing_failure(atomic_int *p, int *old) { __c11_atomic_compare_exchange_weak(p, old, 1, 5, 3); }

void wrong_last(int first, int last, ...) { va_list list; va_start(list, first); (void)last; va_end(list); }
void promoted_last(char last, ...) { va_list list; va_start(list, last); va_end(list); }

void idle_flag(void) { printf("%+s", "text"); }
void overridden_flag(void) { printf("%-05d", 1); }
void idle_precision(void) { printf("%.2c", 'c'); }
void unknown_conversion(void) { printf("%y"); }
void numbered_wrongly(void) { printf("%2$d %1$s", 1, 2); }
void numbered_rightly(void) { printf("%2$d %1$s %2$#x %3$+.2f", "text", 2, 0.5); }
void cut_short(void) { printf("a\0%d", 1); }
void clears_nothing(char *p) { bzero(p, 0); }
void size_of_source(char *to) { char from[8] = "a"; strncat(to, from, sizeof from); }
void known_overflow(void) { char to[4]; __builtin___memcpy_chk(to, "abcdefgh", 8, 4); }

int function_order(void (*f)(void), void (*g)(void)) { return f < g; }
int same_arrays(void) { int a[2], b[2]; return a == b; }
int *past_the_end(void) { static int values[4]; return &values[6]; }
int *at_the_end(void) { static int values[4]; return &values[4]; }
int always_true(int x) { return (x ? 2 : 3) ? 1 : 0; }
void idle_cast(int x) { (long)x; }
void huge_case(int x) { switch (x) { case 1LL << 40: default: break; } }
enum small { SMALL } from_pointer(void *p) { return (enum small)p; }

/* This comment lacks its end.
void swallowed(void) {} /* So it ends here. */

void main(void) {}
#pragma pack(push, 1)
