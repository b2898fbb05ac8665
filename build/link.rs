//! Tells cargo how to link LLVM.

use std::process::Command;

pub fn llvm() -> crate::Outcome {
    let libdir = Command::new("llvm-config-22").arg("--libdir").output()?.stdout;
    println!("cargo::rerun-if-changed=build/link.rs");
    println!("cargo::rustc-link-search=native={}", String::from_utf8(libdir)?.trim());
    println!("cargo::rustc-link-lib=dylib=LLVM-22");
    Ok(())
}
