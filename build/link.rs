//! Tells cargo how to link LLVM.
//!
//! A release build takes only the components that mcc uses, statically and without PIE, because
//! loading and relocating libLLVM takes longer than compiling a small file. Other builds use the
//! shared library, which links in a fraction of the time.

use std::{env, error::Error, path::Path, process::Command};

use crate::Outcome;

const COMPONENTS: &str = "aarch64 arm x86 passes irreader bitwriter mcjit";

/// The names of `llvm-config`: Debian's, and that of an LLVM built from source.
const CONFIGURATORS: [&str; 2] = ["llvm-config-22", "llvm-config"];

pub fn llvm() -> Outcome {
    println!("cargo::rerun-if-changed=build/link.rs");
    let is_22 = |tool: &&str| ask(tool, "--version").is_ok_and(|it| it.starts_with("22."));
    let config = CONFIGURATORS.into_iter().find(is_22);
    let config = config.ok_or("mcc needs LLVM 22: on Debian, install the package llvm-22-dev")?;
    let folder = ask(config, "--libdir")?;
    println!("cargo::rustc-link-search=native={folder}");
    println!("cargo::rustc-env=LLVM_LIBRARY_FOLDER={folder}");
    if env::var("PROFILE")? != "release" {
        println!("cargo::rustc-link-lib=dylib=LLVM-22");
        return Ok(());
    }
    for library in ask(config, &format!("--link-static --libs {COMPONENTS}"))?.split_whitespace() {
        println!("cargo::rustc-link-lib=static:-bundle={}", library.trim_start_matches("-l"));
    }
    let archive = ask("cc", "-print-file-name=libstdc++.a")?;
    let folder = Path::new(&archive).parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or("mcc needs libstdc++.a: on Debian, install the package g++")?;
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    // By their full names, so that the packages which hold their headers are not needed.
    println!("cargo::rustc-link-lib=dylib:+verbatim=libz.so.1");
    println!("cargo::rustc-link-lib=dylib:+verbatim=libzstd.so.1");
    println!("cargo::rustc-link-arg-bins=-no-pie");
    Ok(())
}

fn ask(tool: &str, arguments: &str) -> Result<String, Box<dyn Error>> {
    let output = Command::new(tool).args(arguments.split(' ')).output()?;
    if !output.status.success() {
        let reason = String::from_utf8_lossy(&output.stderr);
        return Err(format!("`{tool} {arguments}` failed: {reason}").into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}
