//! Runs one of LLVM's programs, for the few things that its C API lacks.

use std::{ffi::OsString, fs, io, path::Path, process::Command};

use super::{
    child, console,
    input::{cannot, read_file},
    options::Options,
    output,
};
use crate::diagnostics::Message;

/// Gives the program `input` on its standard input, and returns the files that it writes: one for
/// each of `outputs`, which is the text that stands before the file's name.
pub fn run<const N: usize>(
    name: &str,
    arguments: &[OsString],
    input: &[u8],
    outputs: [&str; N],
    options: &Options,
) -> Result<[Vec<u8>; N], Message> {
    let (files, warnings) = run_quietly(name, arguments, input, outputs, options)?;
    console::log(warnings);
    Ok(files)
}

/// The same, but returns what the program says, unless it fails.
pub fn run_quietly<const N: usize>(
    name: &str,
    arguments: &[OsString],
    input: &[u8],
    outputs: [&str; N],
    options: &Options,
) -> Result<([Vec<u8>; N], Vec<u8>), Message> {
    output::deferring_interrupts(|| {
        let folder = child::scratch_folder()?;
        let source = folder.path().join("input");
        let opened = fs::write(&source, input).and_then(|()| fs::File::open(&source));
        let (program, file) =
            (format!("{name}-22"), |index: usize| folder.path().join(index.to_string()));
        let mut command = Command::new(&program);
        command.args(arguments).stdin(opened.map_err(|error| cannot("write", &source, &error))?);
        for (index, flag) in outputs.into_iter().enumerate() {
            command.arg(joined(flag, file(index)));
        }
        if options.is_verbose {
            console::log(format!(" {command:?}\n"));
        }
        let warnings = match command.output() {
            Ok(ended) if ended.status.success() => ended.stderr,
            Ok(ended) => {
                console::log(ended.stderr);
                return Err(Message::error(format!("'{program}' failed ({})", ended.status)));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let text = format!("cannot find '{program}'");
                return Err(Message::error(text).with_help("install Debian's package llvm-22"));
            }
            Err(error) => return Err(cannot("run", Path::new(&program), &error)),
        };
        let mut files = [const { Vec::new() }; N];
        for (index, bytes) in files.iter_mut().enumerate() {
            *bytes = read_file(&file(index))?;
        }
        Ok((files, warnings))
    })
}

pub fn joined(flag: &str, value: impl AsRef<Path>) -> OsString {
    let mut word = OsString::from(flag);
    word.push(value.as_ref());
    word
}
