//! The command line, the pipeline and linking. This is the only part that prints or exits.
//!
//! `options` reads the flags. `command` decides what to do with each input, and a `Session`
//! takes one through the stages: `front_end` from C to IR, and `back_end` from there on. Results
//! stay in memory until `output` puts them in place or `link` hands them to the linker.

mod abilities;
mod back_end;
mod builtin;
mod check_rewrite;
mod child;
mod command;
mod console;
mod cycles;
mod depfile;
mod emit;
mod front_end;
mod home;
mod input;
mod instrumentation;
mod lengths;
mod library;
mod link;
mod listing;
mod lto;
mod needed_march;
mod objects;
mod optimize;
mod options;
mod output;
mod parallel;
mod precompiled;
mod reports;
mod session;
mod suspects;
mod test;
mod timing;
mod tool;
mod unit;

use std::{ffi::OsString, path::Path};

pub use library::{Compilation, Compiler};

/// The `mcc` command.
pub fn main() -> ! {
    console::report_crashes();
    let mut arguments = std::env::args_os();
    let target = arguments.next().and_then(|program| target_flag(program.as_ref()));
    let succeeded = session::with_large_stack(|| command::run(target.into_iter().chain(arguments)));
    console::exit(succeeded.is_ok())
}

/// The flag that a program name such as `aarch64-linux-gnu-mcc` stands for.
fn target_flag(program: &Path) -> Option<OsString> {
    let (prefix, _) = program.file_name()?.to_str()?.rsplit_once("-mcc")?;
    // One word is no triple, and a name such as `old-mcc` is just a name.
    prefix.contains('-').then(|| format!("--target={prefix}").into())
}

/// A failure that the user has been told of, or will be with the pending messages.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Outcome<T = ()> = Result<T, Reported>;
