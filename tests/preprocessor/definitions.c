// FILECHECK: -E -dM
// FILECHECK: -E -dD

// CHECK: #define A1 (1 + 2){{$}}
#define A1 (1 /* comment */ +    2)
// CHECK: #define A2(a,...) #a a ## b __VA_OPT__(, __VA_ARGS__){{$}}
#define A2(a, ...) #a a ## b __VA_OPT__(, __VA_ARGS__)
// CHECK: #define A3(rest...) rest{{$}}
#define A3(rest...) rest
