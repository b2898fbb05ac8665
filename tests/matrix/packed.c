// Parts of a packed member are read with its alignment.
// RUN:
typedef float M __attribute__((matrix_type(3, 3)));
struct __attribute__((packed)) message { char tag; M m; };
_Alignas(16) struct message sent = {1, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}};

__attribute__((noinline)) float twice_last(struct message *p) { return (__builtin_matrix_row(p->m, 1) * 2)[0][2]; }

int main(void) { return twice_last(&sent) != 12; }
