#define log(format, ...) f(format, ## __VA_ARGS__)
#define named(format, rest...) f(format , ##rest) #rest
#define only(...) f(0, ## __VA_ARGS__)
#define empty
log(a); log(a,); log(a, b, c); log(a, empty); log(a, log(b)); named(a); named(a, b,c); only(); only(1);

#define optional(a, ...) f(a __VA_OPT__(, (__VA_ARGS__)))
optional(1); optional(1,); optional(1, empty); optional(1, 2, 3); optional(1,,);
#define glued(a, ...) a ## __VA_OPT__(x y) ## a
glued(p); glued(p, 1); glued(, 1);
#define marker(a, ...) __VA_OPT__(b a ## a) ## c
marker(, 1);
#define quoted(a, ...) #__VA_OPT__(a  a ## a __VA_ARGS__)
quoted(1); quoted(1, 2); quoted(, 2);

#define third(a, b, c, ...) c
#define count(...) third(__VA_ARGS__, 2, 1, 0)
count(x); count(x, y); count((x, y));
