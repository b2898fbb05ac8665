//! Carries out a command line: which product each input gives, and where that goes.

use std::{
    ffi::OsString,
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use super::{
    Outcome, Reported, console, explain,
    input::{Input, Language, Source, cannot, is_standard_stream},
    lengths,
    link::{self, Item},
    options::{self, Options, Query, Stop},
    output::{self, Artifact},
    reports,
    session::{Product, Session},
};
use crate::{
    builtins::Catalog,
    diagnostics::{Message, Warning},
    llvm, matrix,
    target::{CLANG_VERSION, RECORDS, Target},
    tree::Sanitizers,
};

/// The libraries that a program under `--run` finds already loaded.
const LOADED_LIBRARIES: [&str; 5] = ["-lc", "-lm", "-lpthread", "-ldl", "-lrt"];

pub fn run(arguments: impl Iterator<Item = OsString>) -> Outcome {
    let arguments: Vec<_> = arguments.collect();
    let mut options = Options::parse(arguments.clone()).map_err(|message| fail(&message, None))?;
    note_unused_inputs(&mut options);
    let report = |message| fail(&message, options.colour);
    let complaints = options.complaints();
    complaints.iter().for_each(|message| console::show(message, options.colour));
    if complaints.iter().any(Message::is_error) {
        return Err(Reported);
    }
    if !options.llvm_options.is_empty() {
        llvm::set_options(&options.llvm_options);
    }
    let target = options.first_target().map_err(report)?;
    let command = Command { options: &options, target, product: product(&options) };
    if let Some(query) = &options.query {
        return command.answer(query);
    }
    if options.is_verbose {
        console::log(version(target));
        if options.inputs.is_empty() {
            return Ok(());
        }
    }
    command.check_usage().map_err(report)?;
    if options.tries_every_length {
        return lengths::compare(arguments, options.colour).map_err(report);
    }
    command.build()
}

fn fail(message: &Message, colour: Option<bool>) -> Reported {
    console::show(message, colour);
    Reported
}

fn note_unused_inputs(options: &mut Options) {
    if options.links() || options.stop == Stop::Run {
        return;
    }
    for input in options.inputs.clone() {
        if let Input::Object(path) = input {
            let text = format!("'{}' is for the linker, which is not run", path.display());
            options.complain(Warning::UnusedCommandLineArgument, text);
        }
    }
}

fn product(options: &Options) -> Product {
    match (options.stop, options.emits_llvm) {
        (Stop::Preprocess, _) => Product::Preprocessed,
        (Stop::DumpAst, _) => Product::Ast,
        (Stop::Check, _) => Product::Nothing,
        (Stop::Run, _) => Product::Execution,
        (Stop::Assembly | Stop::Link, true) => Product::Ir,
        (Stop::Object, true) => Product::Bitcode,
        (Stop::Assembly, false) => Product::Assembly,
        (Stop::Object | Stop::Link, false) => Product::Object,
    }
}

fn version(target: Target) -> String {
    let number = env!("CARGO_PKG_VERSION");
    // Build systems take the first number for that of clang, and choose their flags by it.
    format!(
        "mcc (compatible with clang version {CLANG_VERSION})\nRelease: mcc {number}\nTarget: {}\n",
        target.triple()
    )
}

struct Command<'a> {
    options: &'a Options,
    target: Target,
    product: Product,
}

impl Command<'_> {
    fn require<T>(&self, result: Result<T, Message>) -> Outcome<T> {
        result.map_err(|message| fail(&message, self.options.colour))
    }

    fn answer(&self, query: &Query) -> Outcome {
        let text = match query {
            Query::Help => options::help(),
            Query::GdbPrinter => include_str!("printer.py").into(),
            Query::Version => version(self.target),
            Query::VersionNumber => format!("{CLANG_VERSION}\n"),
            Query::Triple => format!("{}\n", self.target.triple()),
            Query::Targets => RECORDS.iter().map(|record| format!("{}\n", record.name)).collect(),
            Query::Explain(name) => self.describe_builtins(explain::explain, name)?,
            Query::ListBuiltins(pattern) if pattern.is_empty() => {
                self.describe_builtins(explain::list, "*")?
            }
            Query::ListBuiltins(pattern) => self.describe_builtins(explain::list, pattern)?,
            Query::Toolchain(question) => {
                return self.require(link::ask(question, self.target, self.options));
            }
        };
        let path = self.options.output.clone().unwrap_or_else(|| "-".into());
        self.require(output::write(&[Artifact::new(path, text)]))
    }

    fn describe_builtins(
        &self,
        describe: fn(&mut Session, &Catalog, &str) -> Result<String, Message>,
        subject: &str,
    ) -> Outcome<String> {
        let mut show = |message| console::show(&message, self.options.colour);
        let mut session = Session::new(self.options, self.target, &mut show);
        let catalog = session.load_tables()?;
        self.require(describe(&mut session, &catalog, subject))
    }

    fn sources(&self) -> impl Iterator<Item = (&Path, Language)> {
        self.options.inputs.iter().filter_map(|input| match input {
            Input::Source(path, language) => Some((path.as_path(), *language)),
            _ => None,
        })
    }

    /// Refuses the command lines that cannot be carried out, before any work is done.
    fn check_usage(&self) -> Result<(), Message> {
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

    fn precompiles(&self) -> bool {
        let is_header = |input: &Input| matches!(input, Input::Source(_, Language::Header));
        let is_flag = |input: &Input| matches!(input, Input::LinkerFlag(_));
        let inputs = &self.options.inputs;
        self.product == Product::Object
            && inputs.iter().any(is_header)
            && inputs.iter().all(|input| is_header(input) || is_flag(input))
    }

    fn links(&self) -> bool {
        self.options.links() && !self.precompiles()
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

    /// Compiles every source, even after one has failed, and then links if that is wanted.
    fn build(&self) -> Outcome {
        let (mut items, mut pending, mut outcome) = (Vec::new(), Vec::new(), Ok(()));
        let (mut remaining, mut target) = (self.sources().count(), self.target);
        for input in &self.options.inputs {
            match input {
                Input::LinkerFlag(flag) => items.push(Item::Argument(flag.clone())),
                // A name such as `-x.o` must not read as a flag.
                Input::Object(path) if path.to_string_lossy().starts_with(['-', '@']) => {
                    items.push(Item::Argument(Path::new(".").join(path).into()));
                }
                Input::Object(path) => items.push(Item::Argument(path.into())),
                Input::Source(path, language) => {
                    remaining -= 1;
                    match self.compile(path, *language, remaining == 0) {
                        Ok(compiled) if self.links() => {
                            items.push(Item::Object(renamed(path, "o"), compiled.bytes));
                            pending.extend(compiled.reports);
                            target = compiled.target;
                        }
                        Ok(compiled) => outcome = outcome.and(self.deliver(path, compiled)),
                        Err(reported) => outcome = Err(reported),
                    }
                }
            }
        }
        outcome?;
        pending.extend(self.database());
        if !self.links() {
            return self.require(output::write(&pending));
        }
        if self.options.optimizes_at_link {
            let options = self.options.for_merged_module();
            let mut show = |message| console::show(&message, options.colour);
            Session::new(&options, target, &mut show)
                .optimize_together(&mut items, self.options)?;
        }
        let compression = self.options.debug_compression;
        items.extend(
            compression
                .map(|it| Item::Argument(format!("-Wl,--compress-debug-sections={it}").into())),
        );
        pending.push(self.require(link::link(&items, target, self.options))?);
        self.require(output::write(&pending))
    }

    fn compile(&self, path: &Path, language: Language, is_last: bool) -> Outcome<Compiled> {
        let mut show = |message| console::show(&message, self.options.colour);
        let mut session = Session::new(self.options, self.target, &mut show);
        // A program's sources each have their own, as they have their own objects.
        let companion = |extension: &str| match self.links() {
            true => Some(renamed(path, extension)),
            false => Some(self.companion(path, extension)),
        };
        (session.is_last, session.companion) = (is_last, &companion);
        let source = self.require(Source::read(path, language))?;
        self.require(output::write(&reports::temporaries(
            &source,
            self.product,
            self.target,
            self.options,
        )))?;
        let bytes = session.compile(source, self.product);
        if self.options.lists_headers {
            console::log(reports::header_tree(&session.sources));
        }
        if self.options.reports_time {
            console::log(session.stopwatch.report(path));
        }
        let reports = self.depfile(path, &session).into_iter().chain(self.record(path, &session));
        let reports = reports.chain(session.side_files);
        Ok(Compiled { bytes: bytes?, reports: reports.collect(), target: session.target })
    }

    fn deliver(&self, source: &Path, compiled: Compiled) -> Outcome {
        let mut artifacts = compiled.reports;
        if self.product != Product::Nothing && !self.options.depfile.replaces_output {
            artifacts.push(Artifact::new(self.destination(source), compiled.bytes));
        }
        self.require(output::write(&artifacts))
    }

    fn destination(&self, source: &Path) -> PathBuf {
        self.options.output.clone().unwrap_or_else(|| match self.product {
            Product::Object if self.precompiles() => source.with_added_extension("gch"),
            Product::Object => renamed(source, "o"),
            Product::Bitcode => renamed(source, "bc"),
            Product::Assembly => renamed(source, "s"),
            Product::Ir if self.options.stop == Stop::Assembly => renamed(source, "ll"),
            _ => "-".into(),
        })
    }

    /// A file that goes with the output: named after it, or else after the source.
    fn companion(&self, source: &Path, extension: &str) -> PathBuf {
        match &self.options.output {
            Some(output) if !is_standard_stream(output) && !output.starts_with("/dev") => {
                output.with_extension(extension)
            }
            _ => renamed(source, extension),
        }
    }

    fn depfile(&self, source: &Path, session: &Session) -> Option<Artifact> {
        let depfile = Some(&self.options.depfile).filter(|depfile| depfile.is_wanted)?;
        let path = depfile.path.clone().unwrap_or_else(|| match depfile.replaces_output {
            true => self.destination(source),
            false => self.companion(source, "d"),
        });
        let output = self.options.output.clone().filter(|_| !depfile.replaces_output);
        let product = output.unwrap_or_else(|| renamed(source, "o"));
        let source = Some(source).filter(|source| !is_standard_stream(source));
        Some(Artifact::new(path, depfile.rule(&product, source, &session.dependencies)))
    }

    fn database(&self) -> Option<Artifact> {
        let entry =
            |(source, _)| reports::database_entry(source, &self.destination(source), self.options);
        Some(Artifact::new(
            self.options.database_entry.clone()?,
            self.sources().map(entry).collect::<String>(),
        ))
    }

    fn record(&self, source: &Path, session: &Session) -> Option<Artifact> {
        let remarks = Some(&self.options.remarks).filter(|remarks| remarks.saves_record)?;
        let path = remarks.record_path.clone().unwrap_or_else(|| match self.options.links() {
            true => renamed(source, "opt.yaml"),
            false => self.companion(source, "opt.yaml"),
        });
        let is_lowered = self.options.stop > Stop::Check;
        is_lowered.then(|| Artifact::new(path, matrix::optimization_record(&session.remarks)))
    }
}

struct Compiled {
    bytes: Vec<u8>,
    /// The files that go with it, such as the depfile.
    reports: Vec<Artifact>,
    target: Target,
}

/// A file in the working folder, named after `source`.
fn renamed(source: &Path, extension: &str) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension(extension)
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    let identity =
        |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|it| (it.dev(), it.ino()));
    identity(first).is_some_and(|first| Some(first) == identity(second))
}
