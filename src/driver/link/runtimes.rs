//! The libraries behind the sanitizers and coverage: GCC's where it has them, and else LLVM's.

use std::{ffi::OsString, path::Path};

use super::{driver, relocated};
use crate::{
    diagnostics::Message,
    driver::options::Options,
    target::{Installation, Target},
    tree::Sanitizers,
};

const LLVM_RUNTIMES: &str = concat!(env!("LLVM_LIBRARY_FOLDER"), "/clang/22/lib/linux");

/// The words that follow the user's own on the linker's command line.
pub fn flags(
    installation: Installation,
    is_program: bool,
    options: &Options,
) -> Result<Vec<OsString>, Message> {
    let (sanitizing, mut flags) = (options.code.sanitizing, Vec::new());
    let (has_address, is_fuzzer) =
        (sanitizing.has(Sanitizers::ADDRESS), sanitizing.enabled.contains(Sanitizers::FUZZER));
    // Without the fuzzer, its counters need the empty routines that any sanitizer's library has.
    let lacks_fuzzer = sanitizing.has(Sanitizers::FUZZER_NO_LINK) && !is_fuzzer && !has_address;
    for (is_wanted, name, library) in [
        (has_address, "address", "libasan8"),
        (sanitizing.has(Sanitizers::LEAK) && !has_address, "leak", "liblsan0"),
        (sanitizing.reports_undefined() || lacks_fuzzer, "undefined", "libubsan1"),
    ] {
        if is_wanted {
            require_from_gcc(library, name, installation, options)?;
            flags.push(format!("-fsanitize={name}").into());
        }
    }
    let from_llvm = |name| from_llvm(name, installation.target);
    if is_fuzzer && is_program {
        flags.extend(["-Wl,--whole-archive".into(), from_llvm("fuzzer")?]);
        if !has_address {
            flags.push(from_llvm("fuzzer_interceptors")?);
        }
        flags.extend(
            ["-Wl,--no-whole-archive", "-l:libstdc++.so.6", "-lm", "-pthread"].map(OsString::from),
        );
    }
    if options.counts_arcs {
        flags.push(from_llvm("profile")?);
    }
    Ok(flags)
}

fn require_from_gcc(
    package: &str,
    name: &str,
    installation: Installation,
    options: &Options,
) -> Result<(), Message> {
    let target = installation.target;
    let Some((gcc, (_, debian))) = installation.gcc().zip(target.runtime_names()) else {
        let text = format!("{} has no library for -fsanitize={name}", target.record().name);
        return Err(
            Message::error(text).with_help("-fsanitize=undefined -fsanitize-trap needs none")
        );
    };
    let file = format!("{}.so", package.trim_end_matches(|it: char| it.is_ascii_digit()));
    let answer = driver(&relocated(gcc, target, options)?, installation)
        .arg(format!("-print-file-name={file}"))
        .output();
    // The driver echoes the bare name of a file that it cannot find.
    if !answer.is_ok_and(|answer| answer.stdout.trim_ascii() == file.as_bytes()) {
        return Ok(());
    }
    let cross = if target.record().is_host() { String::new() } else { format!("-{debian}-cross") };
    Err(Message::error(format!("-fsanitize={name} needs '{file}'"))
        .with_help(format!("install Debian's package {package}{cross}")))
}

fn from_llvm(name: &str, target: Target) -> Result<OsString, Message> {
    let lacking = || Message::error(format!("{} has no {name} library", target.record().name));
    let (suffix, debian) = target.runtime_names().ok_or_else(lacking)?;
    let path = format!("{LLVM_RUNTIMES}/libclang_rt.{name}-{suffix}.a");
    if Path::new(&path).exists() {
        return Ok(path.into());
    }
    Err(Message::error(format!("cannot find '{path}'"))
        .with_help(format!("install Debian's package libclang-rt-22-dev:{debian}")))
}
