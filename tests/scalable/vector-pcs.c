// A function with `aarch64_vector_pcs` keeps all of v8 to v23, and NEON's types need no header.
// RUN(aarch64):

_Static_assert(sizeof(__Float32x4_t) == 16 && _Alignof(__Poly8x8_t) == 8, "");

__attribute__((noinline, aarch64_vector_pcs)) __Float32x4_t doubled(__Float32x4_t v) {
  __asm__ volatile("movi v8.16b, 0\n\tmovi v23.16b, 0" : : : "v8", "v23");
  return v + v;
}

int main(void) {
  register __Float32x4_t low __asm__("v8") = {1, 2, 3, 4}, high __asm__("v23") = {5, 6, 7, 8};
  __asm__ volatile("" : "+w"(low), "+w"(high));
  __Float32x4_t sum = doubled(low);
  __asm__ volatile("" : "+w"(low), "+w"(high));
  return (sum + low + high)[3] != 20;
}
