//! The reader of `--builtins` tables, with its checks against LLVM, and the use of their
//! operators and rewrites.

#![no_main]

use mcc_fuzz::{check, compiler};

const PROGRAM: &str = "
    typedef float M __attribute__((matrix_type(2, 2)));
    typedef unsigned char V __attribute__((vector_size(16)));
    M f(M a, M b, float s) { return -(a * b + a * a) - s * __builtin_matrix_transpose(a + a); }
    V g(V a, V b) { return -a - b; }
";

libfuzzer_sys::fuzz_target!(|table: &[u8]| {
    let file = tempfile::NamedTempFile::new().expect("the temporary folder is writable");
    std::fs::write(&file, table).expect("the temporary file is writable");
    let path = file.path().to_string_lossy();
    let compiler = compiler(&["--target=aarch64-linux-gnu", "--builtins", &path]);
    check(compiler.to_ir("input.c", PROGRAM));
});
