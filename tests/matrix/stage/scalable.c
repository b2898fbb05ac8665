// A product goes to SVE where that is wider than NEON, and to SME where it is large enough.
// FILECHECK(SME): -O2 -S -o - --target=aarch64-linux-gnu -march=armv9-a+sme
// FILECHECK(SVE): -O2 -S -o - --target=aarch64-linux-gnu -march=armv8.2-a+sve -msve-vector-bits=512
// FILECHECK(SVE): -O2 -S -o - --target=aarch64-linux-gnu -mcpu=neoverse-v1
// FILECHECK(NEON): -O2 -S -o - --target=aarch64-linux-gnu -mcpu=neoverse-v2
// An outer product always fuses, and a sanitizer would not see its loads.
// FILECHECK(NEON): -O2 -S -o - --target=aarch64-linux-gnu -march=armv9-a+sme -ffp-contract=off
// FILECHECK(NEON): -O2 -S -o - --target=aarch64-linux-gnu -march=armv9-a+sme -fsanitize=address
#include "shapes.h"
MATRIX(large, float, 64, 64);

// CHECK-SME-LABEL: small:
// CHECK-SME-NOT: {{smstart|matrix.product}}
// CHECK-SME: ret
void small(f4x4 *restrict c, const f4x4 *a, const f4x4 *b) { *c = *a * *b; }

// CHECK-SME: smstart
// CHECK-SME-COUNT-4: fmopa
// CHECK-SVE: fmla z
// CHECK-NEON-LABEL: product:
// CHECK-NEON-NOT: {{fmopa|z[0-9]+\.s}}
void product(large *restrict c, const large *a, const large *b) { *c = *a * *b; }
