// flags: -std=c23
#define yes 1
#define is_defined defined(yes)
#if defined yes && defined(yes) && !defined no && is_defined && true && !false
a;
#endif
#ifdef no
#  error it's skipped
#  if 1 / 0
#  else
#  endif
#  unknown "/*"
   1'000 /*
#else
   */
#elifndef yes
#elifdef yes
b;
#elif 1 / 0
#else
#endif
#if 0 && 1 / 0 || (1 ? 2 : 1 % 0) == 2 && -1 > 0u && (1 ? -1 : 0u) > 0 && -8 >> 1 == -4
c;
#endif
#if 0b11 == 3 && 017 == 15 && 1'000 == 1000 && 0xfULL == 15 && '\377' != 0 && L'\x100' == u'Ā'
d;
#endif
#
/* a comment */ # /* and
another */ if 1
e;
#endif
