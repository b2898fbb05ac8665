//! The parser and sema, and for the programs that they accept, everything up to verified IR.

#![no_main]

use mcc_fuzz::{check, compiler, may_read_a_device};

const TARGETS: [&str; 3] =
    ["--target=aarch64-linux-gnu", "--target=arm-linux-gnueabihf", "--target=x86_64-linux-gnu"];

const STANDARDS: [&str; 4] = ["-std=gnu17", "-std=gnu17", "-std=gnu23", "-std=gnu89"];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    // The length picks the flags, so that every input is a plain C file.
    let flags = ["-Wall", TARGETS[source.len() % 3], STANDARDS[source.len() % 4]];
    if !may_read_a_device(source) {
        check(compiler(&flags).to_ir("input.c", source));
    }
});
