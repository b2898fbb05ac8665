// ERRORS: -fsyntax-only

int numbers[] = {09, 0b12, 1lul, 18446744073709551616, 1e+, 0x1.8, 1.0fl};
int characters[] = {'', '\x100', '\xg', '\u12', '\ud800', 'é', L'ab', '\q'};
void *mixed = u"a" U"b";
