// One assertion a line. A failure is printed, which fails the test, as no output is expected.
int (printf)(const char *, ...);
int memcmp(const void *, const void *, __SIZE_TYPE__);

#define CHECK(...) \
    ((__VA_ARGS__) ? (void)0 : (void)printf("%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__))

// A value that no compiler can fold, so that the generated code has to compute with it.
#define OPAQUE(value) ({ volatile __auto_type opaque = (value); opaque; })
