#define self self + 1
#define ping pong
#define pong ping
#define call(f) f(f)
#define id(x) x
#define empty
#define open (
#define defer(m) m empty
#define twice(x) x x
self; ping; pong; id(self); id(id)(1); call(id); call(call); id(id(id(2)));
id; id empty (3); id open 4); id(id empty (5)); id(defer(twice)(6));
id
    /* the arguments may be far away */
    (7);

#define left(a) a * right
#define right(a) left(a)
left(2)(9);
#define unfinished id(unfinished
unfinished);

#define none() nothing
none() none( ) id() id((a, b)) id([) twice(;)
id(
#ifdef id
    chosen
#else
    skipped
#endif
);

#define plus +
#define negate(x) -x
plus+ +plus negate(-1) negate(negate(1)) id(a)id(b) id(1)id(.) id(-)> id(<)< id(L)"s" id(/)id(/);
#define hash #
id(x) hash define not_a_directive;
