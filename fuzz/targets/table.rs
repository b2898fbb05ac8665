//! The reader of `--builtins` tables, with its checks against LLVM.

#![no_main]

use mcc_fuzz::{check, compiler};

libfuzzer_sys::fuzz_target!(|table: &[u8]| {
    let file = tempfile::NamedTempFile::new().expect("the temporary folder is writable");
    std::fs::write(&file, table).expect("the temporary file is writable");
    let path = file.path().to_string_lossy();
    check(compiler(&["--target=aarch64-linux-gnu", "--builtins", &path]).check("empty.c", ""));
});
