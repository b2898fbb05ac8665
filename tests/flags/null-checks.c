// RUN: -fno-delete-null-pointer-checks
// Under this flag, neither a promise nor an earlier use removes a test for null.
static int *volatile nothing;

__attribute__((noinline, returns_nonnull)) int *find(void) { return nothing; }
__attribute__((noinline, nonnull)) int is_given(int *pointer) { return pointer != 0; }

int main(void) { return (find() != 0) + 2 * is_given(nothing); }
