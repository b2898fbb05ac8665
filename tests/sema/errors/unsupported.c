// What would change the program is refused by name, and what would not is accepted.
// ERRORS: -fsyntax-only --target=aarch64-linux-gnu
#pragma ms_struct on
#pragma ms_struct off
#pragma options align=packed
#pragma clang section data = "fast"

const char *alpha = "\N{GREEK SMALL LETTER ALPHA}";

int first(int *_Nonnull p, int *_Nullable const q) {
  __asm__("" ::: "memory", "cc", "v31", "x30");
  __asm__("" ::: "memroy");
  __asm__("" ::: "x32");
  return *p;
}
