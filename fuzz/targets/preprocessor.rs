//! The preprocessor, with the printing of `-E`.

#![no_main]

use mcc_fuzz::{check, compiler, may_read_a_device};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    if !may_read_a_device(source) {
        check(compiler(&["-std=gnu23", "-trigraphs"]).preprocess("input.c", source));
    }
});
