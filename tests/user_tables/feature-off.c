// ERRORS: --target=x86_64-linux-gnu --builtins feature-off.tbl -S -o -
// ERRORS(wide): --target=x86_64-linux-gnu --builtins feature-off.tbl -S -o - -O2 -msse4.2
// A row that forgets its intrinsic's feature is an error at the call.
typedef unsigned char bytes __attribute__((vector_size(32)));

unsigned first(unsigned a) { return checksum(a, a); }
void second(bytes *a) { *a = permute(*a, *a); }
