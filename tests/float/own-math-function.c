// RUN: -fno-math-errno
// A program's own function keeps its effects, though the C library has one of that name.
int calls;

void logf(const char *format, ...);
void write_line(const char *format, ...) { calls += *format != 0; }
__asm__(".globl logf\n.set logf, write_line");

__attribute__((noinline)) double exp(double x) { return x + calls++; }

int main(void) {
  logf("starting");
  return !(exp(0) == 1 && calls == 2);
}
