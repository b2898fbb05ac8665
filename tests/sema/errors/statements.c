// ERRORS: -fsyntax-only --target=x86_64-linux-gnu
int jumps(int n) {
  goto inside;
  int cells[n];
inside:
  goto insde;
  break;
  switch (n) {
  case 1 ... 5:
  case 3:
  default:
  default:
    continue;
  }
  case 7:
  __asm__("add %2, %0" : "=r"(n) : "r"(n));
  __asm__("" : "r"(n));
  __asm__("" : "=r,m"(n) : "r"(n));
  return;
}
