// What LLVM rejects in inline assembly is reported at the statement.
// ERRORS: --target=aarch64-linux-gnu -c -o /dev/null
void fine(int x) { __asm__("add %w0, %w0, #1" : "+r"(x)); }

void misspelled(int x) { __asm__("nop\n\tadf %w0, %w0, #1" : "+r"(x)); }

void out_of_range(void) { __asm__("add x0, x0, %0" : : "I"(1 << 20 | 1)); }

__asm__("no_such_instruction");
