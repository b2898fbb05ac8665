// ERRORS: -fsyntax-only
#pragma STDC FENV_ROUND FE_TONEARESTFROMZERO
#pragma STDC FENV_ACCESS MAYBE
#pragma clang fp eval_method(extended)
#pragma float_control(pop)
