// RUN(armhf): -mcpu=cortex-a15
// RUN:
// Loads that LLVM merges, or takes out of an earlier and wider one, read the right memory.
#include <assert.h>

typedef struct { double x, y, z, w; } quad;
typedef short square __attribute__((matrix_type(3, 3)));

static inline quad mix(quad a, quad b) {
  return (quad){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, a.w * b.w};
}

__attribute__((noinline)) void mix_all(quad *const lists[3]) {
  quad *out = lists[0], *a = lists[1], *b = lists[2];
  out[0] = mix(a[0], b[0]), out[1] = mix(a[1], b[0]), out[2] = mix(a[2], b[1]);
}

__attribute__((noinline)) short reload(short *data, square *out, unsigned stride, int row) {
  square first = *(square *)data;
  *out = __builtin_matrix_column_major_load(data + 6, 3, 3, stride);
  return first[row][0];
}

quad out[3], a[5] = {{.w = 2}, {.w = 3}, {.w = 5}}, b[5] = {{.w = 7}, {.w = 11}};
short numbers[15] = {0, 1, 2, 3, 4, 5, 6, 7, 8};

int main(void) {
  mix_all((quad *[]){out, a, b});
  assert(out[0].w == 14 && out[1].w == 21 && out[2].w == 55);
  square next;
  reload(numbers, &next, 3, 0);
  assert(next[0][0] == 6 && next[1][0] == 7 && next[2][0] == 8);
}
