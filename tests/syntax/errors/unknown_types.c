// ERRORS: -fsyntax-only
// Where only a type makes sense, an unknown name is reported as an unknown type.

typedef float scalar;

scaler a;
static scaler *b;
struct S { scaler member; };
void parameter(scaler x);
void unnamed(scaler);

void f(void *p, __builtin_va_list list) {
    scaler c = 1;
    scaler *d = p;
    (void)(scaler *)p;
    (void)(scaler) 1;
    (void)sizeof(const scaler);
    (void)__builtin_va_arg(list, scaler);
    for (scaler i = 0;;) {}
}
