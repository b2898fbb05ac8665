//! All of C's rules, once: turns the syntax tree into the typed tree.
//!
//! One pass in source order resolves names, checks types, makes conversions explicit and folds
//! constants as it builds each node. A check that fails reports why and returns [`Reported`], which
//! unwinds to the enclosing statement or declarator; analysis goes on from there.

mod builtin;
mod compatible;
mod constant;
mod declaration;
mod dump;
mod expression;
mod flow;
mod initializer;
mod intrinsic;
mod known;
mod lint;
mod node;
mod overload;
mod scalable;
mod scope;
mod statement;

use bumpalo::Bump;

pub use builtin::has_builtin;
pub use declaration::{has_attribute, standard_attribute_version};
pub use dump::dump;

use self::{
    declaration::{Generics, Globals, Pragmas, Remembered},
    known::Known,
    lint::Lints,
    scope::Scopes,
    statement::Frame,
};
use crate::{
    builtins::Catalog,
    diagnostics::{Diagnostic, Diagnostics, Warning},
    dialect::Dialect,
    source::{SourceMap, Span},
    syntax::ast,
    target::Target,
    tree::{Expr, Unit},
    types::Types,
};

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub target: Target,
    pub dialect: Dialect,
    pub catalog: &'a Catalog,
    /// Whether a function gets the features that its builtins need, in place of an error.
    pub infers_features: bool,
}

/// Checks a translation unit. The tree is valid only if no error was reported.
pub fn analyze<'t>(
    unit: &ast::TranslationUnit,
    options: Options<'t>,
    sources: &SourceMap,
    arena: &'t Bump,
    diagnostics: &mut Diagnostics,
) -> Unit<'t> {
    let Options { target, dialect, .. } = options;
    let char_is_signed = dialect.char_is_signed.unwrap_or(target.abi().char_is_signed);
    let types = Types::new(arena, target, char_is_signed)
        .emulating(dialect.scalable_length.emulated_bits());
    let mut sema = Sema {
        options,
        sources,
        lints: Lints::new(diagnostics),
        diagnostics,
        arena,
        known: Known::new(&types),
        types,
        scopes: Scopes::default(),
        globals: Globals::default(),
        generics: Generics::new(unit.unread),
        pragmas: Pragmas::default(),
        remembered: Remembered::default(),
        frame: Frame::new(target),
    };
    sema.start_lints();
    sema.predeclare();
    for item in unit.items {
        if sema.diagnostics.is_full() {
            break;
        }
        sema.frame = Frame::new(target);
        sema.external_item(item);
    }
    sema.finish_unit()
}

/// An error that the user has been told of.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Checked<T> = Result<T, Reported>;
type Value<'t> = &'t Expr<'t>;

struct Sema<'a, 't> {
    options: Options<'t>,
    sources: &'a SourceMap,
    diagnostics: &'a mut Diagnostics,
    arena: &'t Bump,
    types: Types<'t>,
    known: Known<'t>,
    scopes: Scopes<'t>,
    globals: Globals<'t>,
    generics: Generics<'a, 't>,
    pragmas: Pragmas<'t>,
    remembered: Remembered<'t>,
    lints: Lints<'t>,
    /// The function being analysed. Each other file-scope item gets an empty one.
    frame: Frame<'t>,
}

impl<'a> Sema<'a, '_> {
    fn external_item(&mut self, item: &'a ast::ExternalItem<'a>) {
        match item {
            ast::ExternalItem::Declaration(declaration) => self.declaration(declaration),
            ast::ExternalItem::Function(definition) if self.is_generic(definition) => {
                self.define_generic(definition)
            }
            ast::ExternalItem::Function(definition) => {
                let earlier = self.declared_type(definition.declarator.name);
                self.function_definition(definition);
                self.lint_undeclared(definition.declarator.name, earlier);
            }
            ast::ExternalItem::StaticAssertion(assertion) => self.static_assertion(assertion),
            ast::ExternalItem::Asm(text) => self.file_scope_asm(text),
            ast::ExternalItem::Pragma(pragma) => self.pragma(pragma),
            ast::ExternalItem::Invalid(invalid) => self.excuse(invalid),
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics.error(span, message)
    }

    fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Checked<T> {
        self.error(span, message);
        Err(Reported)
    }

    fn warn(&mut self, warning: Warning, span: Span, text: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics.warn(warning, span, text)
    }

    /// Warns of something that only matters if it runs.
    fn warn_if_reachable(&mut self, warning: Warning, span: Span, message: impl Into<String>) {
        if self.frame.is_reachable {
            self.warn(warning, span, message);
        }
    }
}
