// flags: -std=c23
#define two 1 + 1
#embed "embed.c" limit(two) prefix(before,) suffix(, (after)) if_empty(never)
;
#embed __FILE__ __limit__(0) prefix(never) if_empty(nothing)
;
#if __has_embed("embed.c") == 1 && __has_embed("embed.c" limit(0)) == 2
#if !__has_embed("absent") && !__has_embed("embed.c" vendor::parameter(1))
answered;
#endif
#endif
