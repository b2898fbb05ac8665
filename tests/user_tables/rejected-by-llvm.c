// ERRORS: -fsyntax-only --builtins rejected-by-llvm.tbl
