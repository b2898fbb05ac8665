// Nothing that a cipher does depends on its data: it has no branch, no call and no computed address.
// FILECHECK: --target=x86_64-linux-gnu -mneon-portable -O0 -S -o -
// FILECHECK: --target=x86_64-linux-gnu -mneon-portable -O2 -S -o -
// FILECHECK: --target=x86_64-linux-gnu -mneon-portable -Os -S -o - -march=x86-64-v2
#include <arm_neon.h>

// CHECK-LABEL: ciphers:
// CHECK-NOT: {{^.(j[a-z]+|call)|\(%r([a-d]x|[sd]i|[0-9]+)|,%r}}
// CHECK: retq
uint32x4_t ciphers(uint8x16_t data, uint8x16_t key, uint32x4_t words) {
  data = vaesimcq_u8(vaesdq_u8(vaesmcq_u8(vaeseq_u8(data, key)), key));
  return vsm4eq_u32(vreinterpretq_u32_u8(data), vsm4ekeyq_u32(words, words));
}
