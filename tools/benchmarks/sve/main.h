// What the SVE kernels and their AVX2 twins share. The length is no multiple of a vector's.
#include "../timer.h"

static volatile int64_t length = COUNT - 3;
static char text[COUNT + 64];

static void saxpy(void), dot_product(void), leaky_relu(void), quantize(void), look_up(void);
static void saturating_add(void), int8_dot_product(void), multiply_hash(void), string_length(void);

int main(void) {
  fill_data();
  memset(text, 'a', length);
  MEASURE(saxpy), MEASURE(dot_product), MEASURE(leaky_relu), MEASURE(quantize), MEASURE(look_up);
  MEASURE(saturating_add), MEASURE(int8_dot_product), MEASURE(multiply_hash), MEASURE(string_length);
}
