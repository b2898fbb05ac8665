// Calls a kernel once, for the instructions to be traced.
static _Alignas(64) char a[1 << 16], b[1 << 16], c[1 << 16];
void kernel(const void *a, const void *b, void *c);

int main(void) { kernel(a, b, c); }
