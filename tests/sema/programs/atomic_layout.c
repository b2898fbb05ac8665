// `_Atomic` pads and aligns a type of any kind to a power of two, up to the size of two pointers.
// ORACLE: -w -fenable-matrix -latomic
#include <stdio.h>

typedef char Bytes16 __attribute__((vector_size(16)));
typedef char Bytes32 __attribute__((vector_size(32)));
typedef short Matrix6 __attribute__((matrix_type(3, 1)));
typedef float Matrix12 __attribute__((matrix_type(3, 1)));
typedef float Matrix16 __attribute__((matrix_type(2, 2)));
typedef double Matrix24 __attribute__((matrix_type(3, 1)));

#define LAYOUT(type) printf("%s: %zu %zu\n", #type, sizeof(_Atomic(type)), _Alignof(_Atomic(type)))

int main(void) {
    LAYOUT(long long);
    LAYOUT(long double);
    LAYOUT(_Complex float);
    LAYOUT(_Complex double);
    LAYOUT(_Complex long double);
    LAYOUT(Bytes16);
    LAYOUT(Bytes32);
    LAYOUT(Matrix6);
    LAYOUT(Matrix12);
    LAYOUT(Matrix16);
    LAYOUT(Matrix24);
}
