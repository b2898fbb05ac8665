//! The command lines that cannot be carried out.

use std::{fs, os::unix::fs::MetadataExt, path::Path};

use super::Command;
use crate::{
    diagnostics::Message,
    driver::{
        input::{Input, Language, cannot},
        session::Product,
    },
    llvm,
    tree::Sanitizers,
};

/// The libraries that a program under `--run` finds already loaded.
const LOADED_LIBRARIES: [&str; 5] = ["-lc", "-lm", "-lpthread", "-ldl", "-lrt"];

impl Command<'_> {
    /// Refuses the command lines that cannot be carried out, before any work is done.
    pub(super) fn check_usage(&self) -> Result<(), Message> {
        let (options, refuse) = (self.options, |text: &str| Err(Message::error(text)));
        for input in &options.inputs {
            if let Input::Object(path) = input {
                fs::metadata(path).map_err(|error| cannot("read", path, &error))?;
            }
        }
        let makes_code =
            !matches!(self.product, Product::Preprocessed | Product::Ast | Product::Nothing);
        let makes_machine_code = makes_code && !options.emits_llvm;
        let is_header = |(_, language)| language == Language::Header;
        if options.inputs.is_empty() {
            Err(Message::error("no input files").with_help("mcc --help lists the options"))
        } else if options.output.is_some() && !self.links() && self.sources().count() > 1 {
            refuse("-o names one file, but each input gives its own")
        } else if options
            .output
            .iter()
            .any(|output| self.sources().any(|it| is_same_file(it.0, output)))
        {
            refuse("the output would overwrite an input")
        } else if makes_machine_code && options.keeps_matrices {
            refuse("-fno-lower-matrix needs -emit-llvm: no machine has matrix values")
        } else if makes_machine_code && self.sources().any(is_header) && !self.precompiles() {
            refuse(
                "a header can only be precompiled, apart from other sources; -x c compiles it as C",
            )
        } else if self.product == Product::Execution {
            self.check_run()
        } else if options.tries_every_length {
            Err(Message::error("-msve-vector-bits=all needs --run")
                .with_help("code for every length is the default on AArch64: leave the flag out"))
        } else {
            Ok(())
        }
    }

    fn check_run(&self) -> Result<(), Message> {
        let needs_linker = |input: &Input| match input {
            Input::Source(..) => false,
            Input::Object(_) => true,
            Input::LinkerFlag(flag) => !LOADED_LIBRARIES.iter().any(|loaded| flag == loaded),
        };
        if !self.target.record().is_host() {
            let text =
                format!("--run cannot run {} code on this machine", self.target.record().name);
            Err(Message::error(text).with_help("leave out --target: NEON works on x86-64 too"))
        } else if self.options.counts_arcs
            || self.options.code.sanitizing.has(Sanitizers::INLINE.complement())
        {
            let text =
                "--run has no coverage, and of the sanitizers only those of undefined behaviour";
            Err(Message::error(text).with_help("link a program, and run that"))
        } else if self.options.code.sanitizing.reports_undefined()
            && !llvm::Program::provide("libubsan.so.1")
        {
            Err(Message::error("-fsanitize=undefined needs 'libubsan.so.1'")
                .with_help("install Debian's package libubsan1"))
        } else if self.sources().count() != 1 || self.options.inputs.iter().any(needs_linker) {
            let text = "--run takes one source file, and no library but libc and libm";
            Err(Message::error(text).with_help("put the program's own arguments after --"))
        } else {
            Ok(())
        }
    }
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    let identity =
        |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|it| (it.dev(), it.ino()));
    identity(first).is_some_and(|first| Some(first) == identity(second))
}
