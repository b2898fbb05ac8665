// What the generated cases share with reference.c.
#define MATRIX(element, rows, columns) __typeof__(COLUMN_MAJOR_load((element *)0, rows, columns, rows))

#define COLUMN_MAJOR_load __builtin_matrix_column_major_load
#define COLUMN_MAJOR_store __builtin_matrix_column_major_store
#ifdef __MCC__
#define ROW_MAJOR_load __builtin_matrix_row_major_load
#define ROW_MAJOR_store __builtin_matrix_row_major_store
#else
#define ROW_MAJOR_load(p, rows, columns, stride) __builtin_matrix_transpose(COLUMN_MAJOR_load(p, columns, rows, stride))
#define ROW_MAJOR_store(m, p, stride) COLUMN_MAJOR_store(__builtin_matrix_transpose(m), p, stride)
#endif

// The part of a stride that a kernel learns only at run time.
enum { GAP = 3 };

enum kind { S8, U8, S16, S32, S64, F32, F64 };
#define KIND(element) \
  _Generic((element)0, signed char: S8, unsigned char: U8, short: S16, int: S32, long long: S64, float: F32, double: F64)

struct layout { int rows, columns, stride, by_rows; };
#define LAYOUT(...) (&(struct layout){__VA_ARGS__})

// Fills an arena with small numbers, and gives room for a matrix at one of its ends.
void *place(int arena, enum kind, const struct layout *);
// Zeroes the first element.
void clear(void *operand);

typedef struct reference *Reference;
Reference load(const void *, enum kind, const struct layout *);
Reference transpose(Reference), scale(Reference, int), sum(Reference, Reference), product(Reference, Reference);
Reference doubled_less_one(Reference, int times), then_clear(Reference, void *operand);
// Says what all of memory must hold once the kernel has run.
void expect(Reference, void *to, enum kind, const struct layout *);
