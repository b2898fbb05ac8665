//! The library's interface: the same pipeline, with strings in and data out.

use std::{ffi::OsStr, path::Path};

use super::{
    input::{Language, Source},
    options::{Options, Stop, TestOptions},
    session::{Product, Session, with_large_stack},
};
use crate::{diagnostics::Message, target::Target};

/// A compiler with its flags, ready for any number of sources.
///
/// It prints nothing and writes no file. It reads only headers and tables.
#[derive(Clone, Debug)]
pub struct Compiler {
    options: Options,
    target: Target,
}

/// What came of compiling one source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation<T> {
    /// Absent if any of the messages is an error.
    pub output: Option<T>,
    /// Errors, warnings and remarks, in the order in which `mcc` would print them.
    pub messages: Vec<Message>,
}

impl Compiler {
    /// Takes flags as the `mcc` command does, such as `["--target=aarch64-linux-gnu", "-O2"]`.
    ///
    /// The target is the host unless a flag says otherwise. With `-emit-llvm` the defaults are
    /// those of `mcc file.c -emit-llvm`: AArch64, with the extensions that each function needs.
    ///
    /// # Errors
    ///
    /// If a flag is unknown or unusable, or if it concerns files: an input, an output or linking.
    pub fn new(flags: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Self, Box<Message>> {
        let mut options = Options::parse(flags.into_iter().map(|flag| flag.as_ref().to_owned()))?;
        let names_files = !options.inputs.is_empty() || options.output.is_some();
        if names_files
            || options.query.is_some()
            || options.tests != TestOptions::default()
            || options.stop != Stop::Link
        {
            let text =
                "the library takes no inputs, no outputs, and no flags that choose an action";
            return Err(Message::error(text).into());
        }
        if !options.llvm_options.is_empty() {
            return Err(Message::error("-mllvm would change LLVM for the whole process").into());
        }
        options.is_verbose = false;
        let target = options.target(options.default_triple())?;
        Ok(Self { options, target })
    }

    /// Checks `source` as `-fsyntax-only` does.
    ///
    /// Here and below, `name` is what messages call the source. Its folder is searched for
    /// `#include "..."`, and its extension says what language it is in: C, if nothing else.
    pub fn check(&self, name: impl AsRef<Path>, source: impl AsRef<[u8]>) -> Compilation<()> {
        self.compile(name.as_ref(), source.as_ref(), Product::Nothing).map(drop)
    }

    /// Preprocesses `source` as `-E` does.
    pub fn preprocess(
        &self,
        name: impl AsRef<Path>,
        source: impl AsRef<[u8]>,
    ) -> Compilation<Vec<u8>> {
        self.compile(name.as_ref(), source.as_ref(), Product::Preprocessed)
    }

    /// Compiles `source` to textual LLVM IR.
    pub fn to_ir(&self, name: impl AsRef<Path>, source: impl AsRef<[u8]>) -> Compilation<String> {
        let compilation = self.compile(name.as_ref(), source.as_ref(), Product::Ir);
        compilation.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Compiles `source` to the bytes of an object file.
    pub fn to_object(
        &self,
        name: impl AsRef<Path>,
        source: impl AsRef<[u8]>,
    ) -> Compilation<Vec<u8>> {
        self.compile(name.as_ref(), source.as_ref(), Product::Object)
    }

    fn compile(&self, name: &Path, bytes: &[u8], product: Product) -> Compilation<Vec<u8>> {
        let mut messages = self.options.complaints();
        if messages.iter().any(Message::is_error) {
            return Compilation { output: None, messages };
        }
        let language = Language::of(name).unwrap_or(Language::C);
        let source = Source { path: name.to_owned(), language, bytes: bytes.to_owned() };
        let mut collect = |message| messages.push(message);
        let mut session = Session::new(&self.options, self.target, &mut collect);
        let output = with_large_stack(|| session.compile(source, product)).ok();
        Compilation { output, messages }
    }
}

impl<T> Compilation<T> {
    fn map<U>(self, convert: impl FnOnce(T) -> U) -> Compilation<U> {
        Compilation { output: self.output.map(convert), messages: self.messages }
    }
}
