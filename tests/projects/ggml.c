// Quantizes two rows in each of ggml's formats and takes their dot product with its kernel.

#include <stdio.h>
#include <stdlib.h>

#include "ggml-quants.h"
#include "support.h"

// What the kernels take from the rest of ggml.
float ggml_table_f32_f16[1 << 16];
void ggml_abort(const char *file, int line, const char *format, ...) { abort(); }
const char *ggml_type_name(enum ggml_type type) { abort(); }
size_t ggml_type_size(enum ggml_type type) { abort(); }
size_t ggml_row_size(enum ggml_type type, int64_t count) { abort(); }

static float from_half(unsigned bits) {
    unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    float magnitude = exponent ? (fraction + 1024) * 0x1p-25f * (1u << exponent) : fraction * 0x1p-24f;
    return bits >> 15 ? -magnitude : magnitude;
}

enum { COUNT = 1024 };

// Without __aarch64__ ggml adds in another order, so the product has only three decimals.
#define SHOW(format, other)                                                                        \
    do {                                                                                           \
        static _Alignas(16) char weights[2 * COUNT], inputs[2 * COUNT];                            \
        float restored[COUNT], product;                                                            \
        quantize_row_##format(x, weights, COUNT);                                                  \
        quantize_row_##other(y, inputs, COUNT);                                                    \
        dequantize_row_##format((void *)weights, restored, COUNT);                                 \
        ggml_vec_dot_##format##_##other(COUNT, &product, 0, weights, 0, inputs, 0, 1);             \
        printf(#format " %08x %08x %08x %.3f\n", checksum(weights, sizeof weights),                \
               checksum(inputs, sizeof inputs), checksum(restored, sizeof restored), product);     \
    } while (0)

int main(void) {
    for (unsigned bits = 0; bits < 1 << 16; bits++)
        ggml_table_f32_f16[bits] = from_half(bits);
    static float x[COUNT], y[COUNT];
    fill_floats(x, COUNT);
    fill_floats(y, COUNT);
    SHOW(q4_0, q8_0);
    SHOW(q4_1, q8_1);
    SHOW(q5_0, q8_0);
    SHOW(q5_1, q8_1);
    SHOW(q8_0, q8_0);
    SHOW(q2_K, q8_K);
    SHOW(q3_K, q8_K);
    SHOW(q4_K, q8_K);
    SHOW(q5_K, q8_K);
    SHOW(q6_K, q8_K);
    SHOW(tq1_0, q8_K);
    SHOW(tq2_0, q8_K);
    SHOW(iq4_nl, q8_0);
    SHOW(iq4_xs, q8_K);
}
