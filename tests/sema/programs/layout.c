// ORACLE: -w
// Sizes, alignments and bit positions under every way of packing.
#include <stdio.h>
#include <string.h>

#define SHOW(type)                                                                                \
  {                                                                                               \
    type value;                                                                                   \
    memset(&value, 0, sizeof value);                                                              \
    value.last = -1;                                                                              \
    printf("%s: %zu %zu", #type, sizeof value, _Alignof(type));                                   \
    for (size_t i = 0; i < sizeof value; i++) printf(" %02x", ((unsigned char *)&value)[i]);      \
    putchar('\n');                                                                                \
  }

typedef int loose __attribute__((aligned(1)));
typedef int word __attribute__((mode(HI)));
struct straddle { char a; int b : 20; int last : 20; };
struct unnamed { char a; long long : 3; char last; };
struct zero { char a; int : 0; char last : 2; };
struct __attribute__((packed)) packed { char a : 3; long long last : 63; };
struct member { char a; int b __attribute__((packed)); short last __attribute__((aligned(8))); };
struct alias { char a; loose b; word last; };
struct raised { _Alignas(16) char a; char last : 1 __attribute__((aligned(4))); };
struct vector { char a; int b __attribute__((vector_size(32))); char last; };
union both { char a[3]; int last : 9; };
#pragma pack(push, outer, 2)
struct capped { char a; int b __attribute__((aligned(8))); char c : 7; int last : 30; };
#pragma pack(push, 1)
struct tight { char a; int : 0; double b; short last; };
#pragma pack(pop, outer)
struct restored { char a; int last; };

int main(void) {
  SHOW(struct straddle) SHOW(struct unnamed) SHOW(struct zero) SHOW(struct packed)
  SHOW(struct member) SHOW(struct alias) SHOW(struct raised) SHOW(struct vector)
  SHOW(union both) SHOW(struct capped) SHOW(struct tight) SHOW(struct restored)
}
