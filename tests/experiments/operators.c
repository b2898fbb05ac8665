// RUN: --builtins operators.tbl -Wall -Werror
// RUN(x86_64): --builtins operators.tbl -fmatrix-memory-layout=row-major

#include "../language/check.h"

typedef unsigned char Bytes __attribute__((vector_size(16)));
typedef signed char SignedBytes __attribute__((vector_size(16)));
typedef int M __attribute__((matrix_type(2, 3)));
typedef int Row __attribute__((matrix_type(1, 3)));
typedef int Column __attribute__((matrix_type(3, 1)));

#define APPLY(a, op, b) a op b
#define UPDATE(a, op, b) a op= b
#define TEXT(x) #x

static int calls;
static int next(void) { return calls++; }

static void precedence(void) {
  CHECK((1 ^^ 2 ^^ 3) == 123);
  CHECK((1 + 2 ^^ 3) == 24);
  CHECK((2 * 3 ^^ 4 * 2) == 128);
  CHECK((1 + 2 |> 3 + 4) == 37);
  CHECK((1 +| 2 * 3) == 7);
  CHECK((1 + 1 <> 2) == 0);
  CHECK((-1 >>> 27 + 1) == 15);
  CHECK((0 ? 1 : 2 ^^ -3) == 17);
  int three = 3, *pointer = &three;
  CHECK((1^^*pointer) == 13);
}

static void constants(void) {
  static const int folded = 0x7fffffff +| 1;
  enum { twelve = 1 ^^ 2 };
  char array[1 ^^ 0];
  CHECK(folded == 0x7fffffff && twelve == 12 && sizeof array == 10);
}

static void conversions(void) {
  unsigned char byte = 200;
  int wide = 100;
  CHECK((byte +| byte) == 255);
  CHECK((byte +| 100) == 255);
  CHECK((100 +| byte) == 255);
  CHECK((byte +| 300) == 500);
  CHECK((byte +| wide) == 300);
  CHECK((byte ^^ 'A') == 2065);
  Bytes bytes = {250, 1};
  CHECK((bytes +| 10)[0] == 255 && (10 +| bytes)[1] == 11);
}

static void assignments(void) {
  unsigned char bytes[2] = {250, 250};
  bytes[next()] +|= 10;
  CHECK(calls == 1 && bytes[0] == 255 && bytes[1] == 250);
  int a = 1, b = 2;
  a ^^= b ^^= 1 + 2;
  CHECK(a == 33 && b == 23);
  a >>>= 1;
  CHECK(a == 16);
  _Atomic int shared = 4;
  shared ^^= next();
  CHECK(shared == 41 && calls == 2);
  struct { int field : 9; } record = {5};
  CHECK((record.field ^^= 6) == 56);
}

static void macros(void) {
  int a = 1;
  CHECK((APPLY(1, ^^, 2)) == 12);
  UPDATE(a, ^^, 5);
  CHECK(a == 15);
  CHECK(__builtin_strcmp(TEXT(a +| b), "a +| b") == 0);
}

static void matrices(void) {
  M m = {{1, 2, 3}, {4, 5, 6}};
  CHECK((m .* m)[1][0] == 16);
  CHECK((m @ (short)3)[0][2] == 9);
  m .*= m;
  CHECK(m[0][1] == 4);
  CHECK(((Row){{5, 1, 7}} @ (Column){{1}, {2}, {3}}) == 3);
}

static void operators_of_c(void) {
  double x = 7.5;
  CHECK(x % 2 == 1.5 && 7 % 2 == 1);
  x %= 4.0f;
  CHECK(x == 3.5);
  M m = {{1, 2, 3}, {4, 5, 6}};
  CHECK(m == m && !(m == m + 1) && !(m - m) && !!m);
  Bytes bytes = {5};
  bytes[15] = 9;
  CHECK((bytes - 7)[0] == 0 && (bytes - 7)[15] == 2 && (-bytes)[0] == 9);
  bytes -= bytes + bytes;
  CHECK(bytes[0] == 0);
  CHECK(((SignedBytes){5} - 7)[0] == -2);
}

// Each of these has the characters of a declared operator, and keeps C's meaning.
static void lookalikes(void) {
  int a = 1, b = 4, *p = &b;
  CHECK((a++|b) == 5);
  CHECK(2.*b == 8 && 2.**p == 8);
  CHECK(operator(1) == 2 && rewrite(1) == 3);
}

int main(void) {
  precedence();
  constants();
  conversions();
  assignments();
  macros();
  matrices();
  operators_of_c();
  lookalikes();
}
