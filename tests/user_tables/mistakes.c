// ERRORS: -fsyntax-only --builtins mistakes.tbl
