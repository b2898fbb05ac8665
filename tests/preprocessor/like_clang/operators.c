#define str(...) #__VA_ARGS__
#define xstr(...) str(__VA_ARGS__)
#define cat(a, b) a ## b
#define xcat(a, b) cat(a, b)
#define three(a, b, c) [a ## b ## c]
#define one 1
#define empty
str(); str(  a   +  b  ); str("q\n" '\'' '"' \n); str(a/**/b); str(a
b); str(<: %:%: %>); xstr(one empty one); xstr(-empty-); xstr(a empty); xstr(cat(,) x cat(y,));
cat(one, one); xcat(one, one); cat(o, ne); cat(+, +); cat(<, <=); cat(1, e) cat(1e, +); cat(L, "s");
cat(., 5); cat(a b, c d); cat(, x); cat(x, ); cat(,); cat(%:, %:);
three(,,) three(1,,) three(,2,) three(,,3) three(1,,3) three(1,2,3);
#define hashes # ## #
xstr(a hashes b);
#define wide(x) L ## #x
wide(text);
#define spaced(a, b) xstr([a b] [ a] [a ] a+b)
spaced(,); spaced( x , y );
