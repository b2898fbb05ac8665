// ERRORS: -fsyntax-only --target=x86_64-linux-gnu
void extended_precision(long double *total, _Atomic long double *shared) {
    __atomic_add_fetch(total, 1, __ATOMIC_SEQ_CST);
    __c11_atomic_fetch_max(shared, 1, __ATOMIC_SEQ_CST);
    // These need no arithmetic instruction.
    __c11_atomic_exchange(shared, 1, __ATOMIC_SEQ_CST);
    *shared += 1;
}
