//! Carries out a command line.

mod build;
mod files;
mod query;
mod usage;

use std::{ffi::OsString, path::Path};

use super::{
    Outcome, Reported, console,
    input::{Input, Language},
    lengths,
    options::{Options, Stop},
    session::Product,
};
use crate::{
    diagnostics::{Message, Warning},
    llvm,
    target::Target,
};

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
    command.check_companions().map_err(report)?;
    if let Some(query) = &options.query {
        command.check_query(query).map_err(report)?;
        return command.answer(query);
    }
    if options.is_verbose {
        console::log(query::version(target));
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
    if options.links() || options.stop == Stop::Run || options.query.is_some() {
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

struct Command<'a> {
    options: &'a Options,
    target: Target,
    product: Product,
}

impl Command<'_> {
    fn require<T>(&self, result: Result<T, Message>) -> Outcome<T> {
        result.map_err(|message| fail(&message, self.options.colour))
    }

    fn sources(&self) -> impl Iterator<Item = (&Path, Language)> {
        self.options.inputs.iter().filter_map(|input| match input {
            Input::Source(path, language) => Some((path.as_path(), *language)),
            _ => None,
        })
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
}
