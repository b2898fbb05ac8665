// A foreign instruction set's header is absent until it is asked for, so that a probe for it fails.
// ERRORS: --target=x86_64-linux-gnu -fsyntax-only
// GOLDEN(asked): --target=x86_64-linux-gnu -fsyntax-only -mneon-portable -DASKED
#if __has_include(<arm_neon.h>) != defined ASKED || __has_include(<arm_acle.h>) != defined ASKED
#error "__has_include is wrong"
#endif
#if __has_builtin(vaddq_s32) != defined ASKED
#error "__has_builtin is wrong"
#endif
#include <arm_neon.h>
