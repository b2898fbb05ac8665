// RUN(aarch64): --builtins format-2.tbl -march=armv8.2-a+sve
// RUN(aarch64 x86_64): --builtins format-2.tbl -mfinch-portable -msve-portable -msve-vector-bits=512
// RUN(x86_64): --builtins format-2.tbl -mfinch-portable -fmatrix-memory-layout=row-major
#include <assert.h>
#include <finch.h>
#include <string.h>

typedef int M3x2 __attribute__((matrix_type(3, 2)));
typedef int M2x1 __attribute__((matrix_type(2, 1)));
typedef long long Three __attribute__((ext_vector_type(3)));

_Static_assert(magnitude(-3) == 3 && turn(0x12345678, 90) == 0x34567812, "");
_Static_assert(field(0xABCD, 4, 8) == 0xBC && high_bit(0x80000000) == 1, "");
_Static_assert(lane_at(0x200000001, 1) == 2 && turned_less(1, 0) == 1, "");
_Static_assert(sum_of_word(1, 2) == 3 && sum_of_64_bits(1LL << 40, 1) == (1LL << 40) + 1, "");
static const Three sizes = magnitude((Three){-1, 2, -3});
_Static_assert(_Generic(magnitude(1LL), long long: 1) && _Generic(magnitude(sizes), Three: 1), "");

static void check_plain_rows(void) {
  assert(sizes.x == 1 && sizes.z == 3);
  M3x2 m = {{1, 2}, {3, 4}, {5, 6}};
  __auto_type square = gram(m);
  assert(square[0][0] == 35 && square[0][1] == 44 && square[1][1] == 56);
  assert(times(m, (M2x1){{1}, {10}})[2][0] == 65 && below_first(m) == 3);

  int count = 0;
  bump(&count, 0);
  bump(&count, 1);
  assert(count == 3 && low_bits((char *)&count + 2) == 2);
}

// Only four lanes are compared, which every length has.
static int starts_with(finch_s32_t v, const int *expected) {
  int found[5] = {[4] = 99};
  finch_store(finch_less(finch_index(), 4), found, v);
  return !memcmp(found, expected, 4 * sizeof(int)) && found[4] == 99;
}

int main(void) {
  check_plain_rows();
  finch_s32_t index = finch_index();
  finch_mask_t two = finch_less(index, 2);
  assert(starts_with(finch_sub(index, 1), (int[]){-1, 0, 1, 2}));
  assert(starts_with(finch_sub_swapped_n_s32(1, index), (int[]){-1, 0, 1, 2}));
  assert(starts_with(__finch_finch_sub_m(two, index, 5), (int[]){-5, -4, 2, 3}));
  assert(starts_with(finch_mul_doubled(index), (int[]){0, 1, 4, 9}));
  assert(starts_with(finch_mul_m(two, index, finch_sub(index, 8)), (int[]){0, -7, 2, 3}));
  assert(starts_with(finch_gather(two, (int[]){7, 8, 9}, finch_sub(index, -1)), (int[]){8, 9, 0, 0}));
  finch_s32x2_t both = finch_pair(index, finch_sub(index, 3));
  assert(starts_with(finch_part(both, 1), (int[]){-3, -2, -1, 0}));
}
