/* Each case leaves its buffer only if `bad` is 1. Its comment is from the report. */
#include <arm_neon.h>
#include <stdlib.h>

typedef float matrix __attribute__((matrix_type(4, 4)));

float global[16];
static float *heap;

__attribute__((noinline)) static void run(int which, int bad) {
  // The last 64 bytes of the heap's block, or a float more.
  float *volatile end = heap + 16 + bad, stack[16] = {0};
  float *volatile start = global, *volatile top = stack;
  static volatile float sink;
  float32x4x4_t four = vld4q_f32(global);
  matrix m = *(matrix *)global;
  switch (which) {
  case 0: four = vld4q_f32(end); break; // heap-buffer-overflow
  case 1: vst4q_f32(end, four); break; // WRITE of size
  case 2: four.val[0] = vld3q_f32(end + 4).val[2]; break; // heap-buffer-overflow
  case 3: four = vld1q_f32_x4(end); break; // heap-buffer-overflow
  case 4: four = vld4q_lane_f32(end + 12, four, 1); break; // heap-buffer-overflow
  case 5: vst4q_lane_f32(end + 12, four, 1); break; // WRITE of size
  case 6: four = vld4q_dup_f32(end + 12); break; // heap-buffer-overflow
  case 7: vst4q_f32(top + bad, four), sink = 0; break; // stack-buffer-overflow
  case 8: four = vld4q_f32(start + bad); break; // global-buffer-overflow
  case 9: m = m * *(matrix *)end; break; // heap-buffer-overflow
  case 10: m = __builtin_matrix_column_major_load(heap + 16, 4, 4, 4 + bad); break; // heap-buffer-overflow
  case 11: __builtin_matrix_column_major_store(m, heap + 16, 4 + bad); break; // WRITE of size
  }
  *(matrix *)global = m;
  sink = vgetq_lane_f32(four.val[0] + four.val[1] + four.val[2] + four.val[3], 3);
  sink = vgetq_lane_f32(four.val[3], 1) + heap[31];
}

int main(int count, char **words) {
  for (int which = 0; which < 12; which++) heap = calloc(32, 4), run(which, atoi(words[1]));
}
