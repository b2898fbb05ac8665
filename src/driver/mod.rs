//! The command line, the pipeline and linking. This is the only part that prints or exits.
//!
//! `options` reads the flags. `command` decides what to do with each input, and a `Session`
//! takes one through the stages: `front_end` from C to IR, and `back_end` from there on. Results
//! stay in memory until `output` puts them in place or `link` hands them to the linker.

mod abilities;
mod back_end;
mod command;
mod console;
mod depfile;
mod explain;
mod front_end;
mod input;
mod library;
mod link;
mod options;
mod output;
mod session;
mod timing;
mod unit;

pub use library::{Compilation, Compiler};

/// The `mcc` command.
pub fn main() -> ! {
    console::report_crashes();
    let succeeded = session::with_large_stack(|| command::run(std::env::args_os().skip(1)));
    console::exit(succeeded.is_ok())
}

/// A failure that the user has been told of, or will be with the pending messages.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Outcome<T = ()> = Result<T, Reported>;
