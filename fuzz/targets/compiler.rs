//! The parser and sema, and for the programs that they accept, everything up to verified IR.

#![no_main]

use mcc_fuzz::{check, compiler, may_read_a_device};

const TARGETS: [&str; 3] =
    ["--target=aarch64-linux-gnu", "--target=arm-linux-gnueabihf", "--target=x86_64-linux-gnu"];

const STANDARDS: [&str; 4] = ["-std=gnu17", "-std=gnu17", "-std=gnu23", "-std=gnu89"];

const OPERATORS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/experiments/operators.tbl");

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    // The text picks the flags, so that every input is a plain C file.
    let mut flags = vec!["-Wall", TARGETS[source.len() % 3], STANDARDS[source.len() % 4]];
    if source.len().is_multiple_of(5) || source.windows(2).any(|it| it == b"^^" || it == b"+|") {
        flags.extend(["--builtins", OPERATORS]);
    }
    if !may_read_a_device(source) {
        check(compiler(&flags).to_ir("input.c", source));
    }
});
