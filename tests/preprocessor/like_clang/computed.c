#define line __LINE__
#define id(x) x
__LINE__ line id(
__LINE__
line
);
__COUNTER__ __COUNTER__ __INCLUDE_LEVEL__ __FILE_NAME__ __DATE__ __TIME__ __TIMESTAMP__;
#define twice(x) x x
twice(__COUNTER__);
#define number 100
#line number "dir/a\\b.c"
__LINE__ __FILE__ __FILE_NAME__;
# 7 "marker.c"
__LINE__ __FILE__;

#define header <stddef.h>
#if __has_include(<stddef.h>) && __has_include(header) && __has_include("iso.c")
#if !__has_include(<no//such.h>) && defined __has_include && defined(__has_builtin)
found;
#endif
#endif
__has_builtin(__builtin_expect) __has_builtin(absent) __has_attribute(__aligned__);
__has_attribute(absent) __has_feature(absent) __has_warning("-Wall") __has_warning("-Wabsent");
__is_identifier(int) __is_identifier(name) __has_c_attribute(gnu::unused);

#define value 1
#pragma push_macro("value")
#undef value
value
_Pragma("pop_macro(\"value\")") value;
#define drop(x)
#define pragma(x) _Pragma(#x)
drop(_Pragma("unused")) twice(pragma(omp critical("a\\b"))) end;

#define größe 1
gr\u00f6\u00dfe $dollar;
