// flags: -std=c11
??=define array(a) a??(0??) ??! ??-1 ??/
    ??' 2
array(x); "what???!"; '??/n';
%:define digraph(a) %:a
digraph(<%);
#define only(...) f(0, ## __VA_ARGS__)
only();
#if true
no;
#endif
