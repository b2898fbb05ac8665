//! The command lines that cannot be carried out.

use std::{fs, os::unix::fs::MetadataExt, path::Path};

use super::Command;
use crate::{
    diagnostics::Message,
    driver::{
        input::{Input, Language, cannot},
        options::{Query, TestOptions},
        session::Product,
    },
    llvm,
    tree::Sanitizers,
};

/// The libraries that a program under `--run` finds already loaded.
const LOADED_LIBRARIES: [&str; 5] = ["-lc", "-lm", "-lpthread", "-ldl", "-lrt"];

impl Command<'_> {
    /// Refuses a flag that would have no effect without another.
    pub(super) fn check_companions(&self) -> Result<(), Message> {
        let options = self.options;
        let is_listing =
            options.query.is_none() && matches!(self.product, Product::Ir | Product::Assembly);
        let lists_builtins = matches!(options.query, Some(Query::ListBuiltins(_)));
        let text = if options.is_brief && !is_listing {
            "--brief and --source go only with -emit-llvm or -S"
        } else if options.is_brief && self.sources().any(|(_, it)| it.is_assembly()) {
            "--brief and --source cannot show an assembly file"
        } else if options.shows_source && self.sources().any(|(_, it)| it == Language::Ir) {
            "--source needs a C source"
        } else if options.instruction.is_some() && !lists_builtins {
            "--instruction goes only with --list-builtins"
        } else if options.reference.is_some()
            && !matches!(options.query, Some(Query::CheckBuiltin(_)))
        {
            "--against goes only with --check-builtin"
        } else if options.tests != TestOptions::default() && !options.asks(Query::Test) {
            "--bless, --filter and --timeout go only with --test"
        } else if options.jobs.is_some()
            && !options.asks(Query::Test)
            && options.instruction.is_none()
        {
            "--jobs goes only with --test or --instruction"
        } else {
            return Ok(());
        };
        Err(Message::error(text))
    }

    /// Refuses the inputs and the flags that a request cannot use.
    pub(super) fn check_query(&self, query: &Query) -> Result<(), Message> {
        let (options, refuse) = (self.options, |text: &str| Err(Message::error(text)));
        let c_files = self
            .sources()
            .filter(|(_, it)| matches!(it, Language::C | Language::Header | Language::Preprocessed))
            .count();
        let has_other_input = c_files < options.inputs.len();
        match query {
            Query::Test => match options.flag_foreign_to_tests() {
                Some(flag) => Err(Message::error(format!("--test does not take '{flag}'"))
                    .with_help("a test's flags stand in its directive")),
                None if options.inputs.is_empty() => refuse("--test needs a file or a folder"),
                None => Ok(()),
            },
            Query::CheckBuiltin(_) if has_other_input || c_files > 1 => {
                refuse("--check-builtin takes one name, and at most one C file")
            }
            Query::CheckBuiltin(_) if options.names_machine() => refuse(
                "--check-builtin gives each body its own features: leave out -march and -mcpu",
            ),
            Query::NeededMarch if has_other_input || c_files == 0 => {
                refuse("--print-needed-march takes C files")
            }
            Query::NeededMarch if options.names_machine() => refuse(
                "--print-needed-march starts from the least machine: leave out -march and -mcpu",
            ),
            Query::Cycles
                if options.inputs.is_empty()
                    || self.sources().filter(|(_, it)| !it.is_assembly()).count()
                        < options.inputs.len() =>
            {
                refuse("--cycles takes files of C or of IR")
            }
            Query::Cycles if ["generic", "x86-64"].contains(&self.target.scheduled_cpu()) => {
                Err(Message::error("--cycles needs a CPU")
                    .with_help("name one, as in -mcpu=neoverse-v2 or -mcpu=znver4"))
            }
            _ => Ok(()),
        }
    }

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
