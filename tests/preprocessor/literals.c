// ORACLE: -std=c23 -w

#include <stdio.h>

static void show(const char *text, const void *bytes, size_t size) {
    printf("%s:", text);
    for (size_t i = 0; i < size; i++)
        printf(" %02x", ((const unsigned char *)bytes)[i]);
    printf("\n");
}

#define SHOW(literal) show(#literal, &(typeof(literal)){literal}, sizeof(literal))

int main(void) {
    SHOW(0), SHOW(0777), SHOW(0b1010'0101), SHOW(0XfFu), SHOW(1'000'000LL), SHOW(2147483648);
    SHOW(0x80000000), SHOW(18446744073709551615uLL), SHOW(1lU), SHOW(0xe);
    SHOW(1.), SHOW(.5e+1f), SHOW(09.5), SHOW(1'0.2'5e0'1), SHOW(0x1.8p-1), SHOW(0x.1P4F), SHOW(2.5fi);
    SHOW('a'), SHOW('\377'), SHOW('\0'), SHOW('\e'), SHOW('ab'), SHOW('\''), SHOW(u8'a');
    SHOW(u'€'), SHOW(U'😀'), SHOW(L'\xffffffff'), SHOW(L'\u00e9');
    SHOW("\a\b\f\n\r\t\v\\\?\"\1012\x41" "1"), SHOW("é\u00e9\U0001f600"), SHOW(u8"é");
    SHOW(u"a😀\xd800"), SHOW("é\xe9" U"b"), SHOW(L"a" "b");
}
