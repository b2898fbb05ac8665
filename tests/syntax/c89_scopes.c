// RUN(x86_64): -std=gnu89 -w
// In C89 only braces make a block, so what a condition declares outlives its statement.

typedef char T;

int main(void) {
    int sum = 0;
    if (sizeof(enum { T = 3 })) sum += sizeof(struct S { char a[5]; });
    while (sizeof(enum { W = 4 }) == 0) continue;
    sum += (T) * W + sizeof(struct S);
    return sum != 22;
}
