//! Links LLVM and generates the grammar, the embedded headers and the checked tables.

#[path = "build/grammar.rs"]
mod grammar;
#[path = "build/headers.rs"]
mod headers;
#[path = "build/link.rs"]
mod link;
#[path = "build/tables.rs"]
mod tables;

use std::{env, error::Error, path::PathBuf, process::ExitCode};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Outcome {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    link::llvm()?;
    grammar::generate(&out_dir)?;
    headers::generate(&out_dir)?;
    tables::generate(&out_dir)
}
