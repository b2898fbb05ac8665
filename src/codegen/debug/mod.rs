//! Debug information: files, scopes, locations and variables. `types` describes the types.

mod types;

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
};

use super::{DebugLevel, DebugOptions, Input, Options, PRODUCER};
use crate::{
    dialect::MatrixLayout,
    llvm::{
        self, Builder, DebugBuilder, Declared, Emission, Encoding, Location, Metadata, Module,
        Storage, Value,
    },
    source::{SourceMap, Span},
    support::HashMap,
    tree::{Body, Global, Linkage, Local},
    types::{Alias, Type},
};

pub struct DebugInfo<'a, 'c, 't> {
    builder: DebugBuilder<'c>,
    sources: &'a SourceMap,
    options: &'a DebugOptions,
    matrix_layout: MatrixLayout,
    size_bits: u64,
    compile_unit: Metadata<'c>,
    files: RefCell<HashMap<PathBuf, Metadata<'c>>>,
    /// The outermost scopes of functions, by the globals' ids.
    functions: RefCell<HashMap<u32, Metadata<'c>>>,
    /// The variables that hold the lengths of the current function's arrays, by the locals' ids.
    lengths: RefCell<HashMap<u32, Metadata<'c>>>,
    /// Structs, unions and enums.
    tagged: RefCell<HashMap<Type<'t>, Metadata<'c>>>,
    typedefs: RefCell<HashMap<*const Alias<'t>, Metadata<'c>>>,
}

/// A function or a block within one.
#[derive(Clone, Copy)]
pub struct Scope<'c> {
    node: Metadata<'c>,
    file: Metadata<'c>,
}

impl<'a, 'c, 't> DebugInfo<'a, 'c, 't> {
    pub fn new(module: &Module<'c>, input: &Input<'a, 't>, options: &'a Options) -> Option<Self> {
        let emission = match options.debug.level {
            DebugLevel::None => return None,
            DebugLevel::Locations => Emission::Nothing,
            DebugLevel::LineTables => Emission::LineTables,
            DebugLevel::Full => Emission::Everything,
        };
        let builder = DebugBuilder::new(module, options.optimizes());
        let main_file = describe_file(&builder, Path::new(&module.source_name()), &options.debug);
        Some(Self {
            compile_unit: builder.compile_unit(main_file, PRODUCER, emission),
            builder,
            sources: input.sources,
            size_bits: 8 * module.size_of(module.context().pointer()),
            matrix_layout: input.dialect.matrix_layout,
            options: &options.debug,
            files: RefCell::default(),
            functions: RefCell::default(),
            lengths: RefCell::default(),
            tagged: RefCell::default(),
            typedefs: RefCell::default(),
        })
    }

    pub fn has_variables(&self) -> bool {
        self.options.level == DebugLevel::Full
    }

    /// The file, line and column where the user wrote `span`.
    fn position(&self, span: Span) -> (Metadata<'c>, u32, u32) {
        let at = self.sources.user_location(span);
        let mut files = self.files.borrow_mut();
        let file = files.get(at.path).copied().unwrap_or_else(|| {
            *files.entry(at.path.to_owned()).or_insert(describe_file(
                &self.builder,
                at.path,
                self.options,
            ))
        });
        (file, at.line, at.column)
    }

    fn declared<'n>(&self, name: &'n str, span: Span) -> Declared<'n, 'c> {
        let (file, line, _) = self.position(span);
        Declared { name, file, line }
    }

    pub fn location(&self, scope: Scope<'c>, span: Span) -> Location<'c> {
        let (file, line, column) = self.position(span);
        let node = if file == scope.file {
            scope.node
        } else {
            self.builder.scope_in_file(scope.node, file)
        };
        self.builder.location(node, line, column)
    }

    pub fn function_scope(
        &self,
        global: &Global<'t>,
        body: &Body<'t>,
        function: llvm::Function<'c>,
    ) -> Scope<'c> {
        self.lengths.borrow_mut().clear();
        let declared = self.declared(&global.name, global.span.get());
        let ty = self.has_variables().then(|| self.describe(body.ty)).flatten();
        let ty = ty.unwrap_or_else(|| self.builder.function_type(&[]));
        let node = self.builder.function(function, declared, ty, self.position(body.block.span).1);
        self.functions.borrow_mut().insert(global.id, node);
        Scope { node, file: declared.file }
    }

    pub fn block_scope(&self, parent: Scope<'c>, span: Span) -> Scope<'c> {
        if !self.has_variables() {
            return parent;
        }
        let (file, line, column) = self.position(span);
        Scope { node: self.builder.lexical_block(parent.node, file, line, column), file }
    }

    /// A parameter has a `position`, which counts from 1.
    pub fn describe_local(
        &self,
        builder: &Builder<'c>,
        scope: Scope<'c>,
        local: &Local<'t>,
        position: Option<u32>,
        storage: Storage<'c>,
    ) {
        let Some(name) = local.name.filter(|_| self.has_variables()) else { return };
        let (declared, ty) = (self.declared(&name, local.span), self.describe(local.ty.get()));
        let variable = self.builder.local(scope.node, declared, ty, position);
        self.builder.declare(variable, storage, self.location(scope, local.span), builder.block());
    }

    pub fn length(&self, id: u32) -> Option<Metadata<'c>> {
        self.lengths.borrow().get(&id).copied()
    }

    /// Describes the hidden local that holds the length of an array which is declared at `span`.
    pub fn describe_length(
        &self,
        builder: &Builder<'c>,
        scope: Scope<'c>,
        id: u32,
        slot: Value<'c>,
        span: Span,
    ) {
        let bits = self.size_bits;
        let (name, ty) = (
            format!("__length{id}"),
            self.builder.basic_type("__length", bits, Encoding::Unsigned),
        );
        let variable = self.builder.local(scope.node, self.declared(&name, span), Some(ty), None);
        self.builder.declare(
            variable,
            Storage::At(slot),
            self.location(scope, span),
            builder.block(),
        );
        self.lengths.borrow_mut().insert(id, variable);
    }

    pub fn describe_global(&self, global: &Global<'t>, symbol: llvm::Global<'c>) {
        if !self.has_variables() || global.properties.get().linkage == Linkage::Private {
            return;
        }
        let function =
            global.parent.and_then(|parent| self.functions.borrow().get(&parent.id).copied());
        let (declared, ty) =
            (self.declared(&global.name, global.span.get()), self.describe(global.ty.get()));
        self.builder.global(symbol, function.unwrap_or(self.compile_unit), declared, ty);
    }
}

fn describe_file<'c>(
    builder: &DebugBuilder<'c>,
    path: &Path,
    options: &DebugOptions,
) -> Metadata<'c> {
    let [path, directory] = [path, &options.directory].map(|path| {
        let mapped = (options.prefix_map.iter().rev()).find_map(|(old, new)| {
            Some(new.components().chain(path.strip_prefix(old).ok()?.components()).collect())
        });
        mapped.unwrap_or_else(|| path.to_owned())
    });
    builder.file(&path.to_string_lossy(), &directory.to_string_lossy())
}
