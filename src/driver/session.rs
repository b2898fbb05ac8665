//! The compilation of one source, from its bytes to one product.

use std::{mem, path::PathBuf};

use bumpalo::Bump;

use super::{
    Outcome, Reported,
    input::{Language, Source},
    options::Options,
    output::Artifact,
    precompiled,
    timing::Stopwatch,
};
use crate::{
    builtins::{self, Catalog},
    codegen::Sites,
    diagnostics::{Diagnostics, Message},
    dialect::Dialect,
    llvm, matrix,
    preprocess::Dependency,
    sema,
    source::{SourceMap, Span},
    support::HashMap,
    target::Target,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Preprocessed,
    Ast,
    /// Only the messages.
    Nothing,
    Ir,
    Bitcode,
    Assembly,
    Object,
    /// The program runs, and the process ends with it.
    Execution,
}

pub struct Session<'a> {
    pub options: &'a Options,
    /// A module of IR may change it, if no flag chose it.
    pub target: Target,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    pub dependencies: Vec<Dependency>,
    pub remarks: Vec<matrix::Remark>,
    pub sites: Sites,
    /// By their symbols, if a listing or a message from the back end may need them.
    pub function_spans: HashMap<&'static str, Span>,
    /// The file that goes with the output, by its extension.
    pub companion: &'a dyn Fn(&str) -> Option<PathBuf>,
    /// Such companions, to be written if the product is.
    pub side_files: Vec<Artifact>,
    /// Whether the source is the module that the linker has merged for `-flto`.
    pub is_merged: bool,
    pub stopwatch: Stopwatch,
    /// Whether the process ends soon enough that freeing LLVM's memory would be a waste of time.
    pub is_last: bool,
    listener: &'a mut dyn FnMut(Message),
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options, target: Target, listener: &'a mut dyn FnMut(Message)) -> Self {
        Self {
            options,
            target,
            sources: SourceMap::default(),
            diagnostics: options.diagnostics(),
            dependencies: Vec::new(),
            remarks: Vec::new(),
            sites: Sites::default(),
            function_spans: HashMap::default(),
            companion: &|_| None,
            side_files: Vec::new(),
            is_merged: false,
            stopwatch: Stopwatch::start(),
            is_last: false,
            listener,
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.options.dialect_for(self.target)
    }

    /// The target, as the tables of builtins see it.
    pub fn machine(&self) -> builtins::Machine {
        builtins::machine(self.target, &self.dialect())
    }

    pub fn compile(&mut self, source: Source, product: Product) -> Outcome<Vec<u8>> {
        let catalog = self.load_tables()?;
        self.compile_with(&catalog, source, product)
    }

    fn compile_with(
        &mut self,
        catalog: &Catalog,
        source: Source,
        product: Product,
    ) -> Outcome<Vec<u8>> {
        use Language::*;
        match (product, source.language) {
            (Product::Preprocessed, Assembly | Ir) | (Product::Assembly, Assembly) => {
                Ok(source.bytes)
            }
            (Product::Preprocessed, _) | (Product::Assembly, AssemblyWithMacros) => {
                self.preprocess_to_text(&source, catalog)
            }
            (Product::Nothing, C | Header | Preprocessed) => {
                self.analyze(source, catalog, &Bump::new()).map(|_| Vec::new())
            }
            (Product::Object, Header) => {
                let contents = precompiled::contents(&source.path, self.options);
                self.analyze(source, catalog, &Bump::new())?;
                self.require(contents)
            }
            (Product::Ast, C | Header | Preprocessed) => {
                let arena = Bump::new();
                let unit = self.analyze(source, catalog, &arena)?;
                Ok(sema::dump(&unit, &self.sources).into_bytes())
            }
            (Product::Ast, _) => self.fail(Message::error("--dump-ast needs a C source")),
            _ => self.compile_through_llvm(catalog, source, product),
        }
    }

    fn compile_through_llvm(
        &mut self,
        catalog: &Catalog,
        mut source: Source,
        product: Product,
    ) -> Outcome<Vec<u8>> {
        if source.language == Language::AssemblyWithMacros {
            source.bytes = self.preprocess_to_text(&source, catalog)?;
        }
        let context = llvm::Context::default();
        let unit = match source.language {
            Language::Ir => self.read_ir(&context, source)?,
            Language::Assembly | Language::AssemblyWithMacros => {
                self.target = self.require(self.options.assembly_target(self.target))?;
                if product == Product::Object && self.needs_own_assembler() {
                    return self.assemble(&source);
                }
                self.wrap_assembly(&context, source)?
            }
            _ => self.translate(&context, source, catalog, product == Product::Ir)?,
        };
        let bytes = self.finish(&unit, catalog, product)?;
        if self.is_last {
            mem::forget(unit);
            mem::forget(context);
        }
        Ok(bytes)
    }

    pub fn tell(&mut self, message: Message) {
        (self.listener)(message);
    }

    pub fn fail<T>(&mut self, message: Message) -> Outcome<T> {
        self.tell(message);
        Err(Reported)
    }

    /// Passes on a step's result, after telling the user if it is an error.
    pub fn require<T>(&mut self, result: Result<T, Message>) -> Outcome<T> {
        result.or_else(|message| self.fail(message))
    }

    /// Tells the user what the stages have reported, and fails if any of it is an error.
    pub fn checkpoint(&mut self) -> Outcome {
        let messages = self.diagnostics.take_messages(&self.sources);
        let has_failed = messages.iter().any(Message::is_error);
        messages.into_iter().for_each(&mut *self.listener);
        if has_failed { Err(Reported) } else { Ok(()) }
    }
}

/// Compiles and optimizes C that mcc wrote itself. An error is the first one.
pub fn compile_generated(
    text: &str,
    catalog: &Catalog,
    options: &Options,
    target: Target,
    product: Product,
) -> Result<Vec<u8>, Message> {
    let source = Source { path: "sample.c".into(), language: Language::C, bytes: text.into() };
    compile_quietly(source, catalog, options, target, product)
}

/// Assembles a line. An error is the first one.
pub fn assemble_line(
    text: &str,
    catalog: &Catalog,
    options: &Options,
    target: Target,
) -> Result<Vec<u8>, Message> {
    let source =
        Source { path: "sample.s".into(), language: Language::Assembly, bytes: text.into() };
    compile_quietly(source, catalog, options, target, Product::Object)
}

fn compile_quietly(
    source: Source,
    catalog: &Catalog,
    options: &Options,
    target: Target,
    product: Product,
) -> Result<Vec<u8>, Message> {
    let (options, mut errors) = (options.optimized(), Vec::new());
    let mut collect = |message: Message| errors.extend(message.is_error().then_some(message));
    let bytes = Session::new(&options, target, &mut collect).compile_with(catalog, source, product);
    bytes.map_err(|Reported| errors.swap_remove(0))
}

/// Runs `work` on a stack that is deep enough for LLVM's recursions. Untouched pages cost nothing.
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(256 << 20, work)
}
