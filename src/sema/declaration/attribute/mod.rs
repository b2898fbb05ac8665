//! Gathers what the attributes of a declaration say.

mod argument;
mod name;

pub use name::{has_attribute, plain, standard_attribute_version};

use self::name::{Meaning, Treatment, treatment};
use super::shape::Shape;
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema},
    source::Span,
    support::Symbol,
    syntax::ast,
    target::Target,
    tree::{Global, GlobalFlags, TlsModel, Visibility},
    types::VectorFlavor,
};

/// What all the attributes of one declaration say. Each kind of declaration takes what concerns it.
#[derive(Clone, Copy, Default)]
pub struct Attributes<'t> {
    pub flags: GlobalFlags,
    pub shape: Option<(Shape, Span)>,
    pub aligned: Option<u64>,
    pub is_packed: bool,
    pub may_alias: bool,
    pub is_transparent_union: bool,
    pub is_unused: bool,
    pub is_gnu_inline: bool,
    pub is_constexpr: bool,
    pub warns_of_unused_result: bool,
    pub deprecation: Option<Symbol>,
    pub format: Option<Format>,
    pub cleanup: Option<(&'t Global<'t>, Span)>,
    pub symbol: Option<Symbol>,
    pub section: Option<Symbol>,
    pub alias: Option<Symbol>,
    pub resolver: Option<Symbol>,
    pub weak_reference: Option<Symbol>,
    pub visibility: Option<Visibility>,
    pub tls_model: Option<TlsModel>,
    pub constructor: Option<u32>,
    pub destructor: Option<u32>,
    pub target: Option<&'t Target>,
}

/// Which argument is a format string, and the first that it formats; both count from zero.
#[derive(Clone, Copy)]
pub struct Format {
    pub family: FormatFamily,
    pub string: usize,
    pub first: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormatFamily {
    Printf,
    Scanf,
}

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn attributes(
        &mut self,
        found: &mut Attributes<'t>,
        list: &[ast::Attribute],
    ) {
        for attribute in list {
            self.attribute(found, attribute);
        }
    }

    pub(super) fn attribute(&mut self, found: &mut Attributes<'t>, attribute: &ast::Attribute) {
        let (name, span) = (plain(attribute.name.symbol.as_str()), attribute.name.span);
        let is_foreign = (attribute.namespace)
            .is_some_and(|space| !matches!(plain(&space.symbol), "gnu" | "clang" | "_Clang"));
        match treatment(name).filter(|_| !is_foreign) {
            Some(Treatment::Interpret(meaning)) if meaning.is_shape() => {
                let shape = self.shape_attribute(meaning, attribute);
                found.shape =
                    Some(shape.map_or((Shape::Invalid, span), |shape| (shape, attribute.span)));
            }
            Some(Treatment::Interpret(meaning)) => _ = self.interpret(found, meaning, attribute),
            Some(Treatment::Flag(flag)) => found.flags |= flag,
            Some(Treatment::Ignore) => {}
            Some(Treatment::Refuse) => {
                self.error(span, format!("the '{name}' attribute is not supported"));
            }
            None => {
                let message = format!("unknown attribute '{name}' ignored");
                self.warn(Warning::UnknownAttributes, span, message);
            }
        }
    }

    fn shape_attribute(&mut self, meaning: Meaning, attribute: &ast::Attribute) -> Checked<Shape> {
        let mut size = |argument| self.integer_constant(argument, "a vector's size");
        Ok(match (meaning, attribute.arguments) {
            (Meaning::VectorSize, Some([bytes])) => Shape::VectorBytes(size(bytes)?),
            (Meaning::ExtVectorType, Some([lanes])) => {
                Shape::VectorLanes(size(lanes)?, VectorFlavor::Extended)
            }
            (Meaning::NeonVectorType, Some([lanes])) => {
                Shape::VectorLanes(size(lanes)?, VectorFlavor::Neon)
            }
            (Meaning::NeonPolyvectorType, Some([lanes])) => {
                Shape::VectorLanes(size(lanes)?, VectorFlavor::NeonPolynomial)
            }
            (Meaning::MatrixType, Some([rows, columns])) => {
                let (rows, columns) = self.matrix_dimensions(rows, columns)?;
                Shape::Matrix(rows, columns)
            }
            (Meaning::Mode, Some([mode])) => Shape::Mode(self.word(mode)?),
            _ => return self.wrong_attribute_count(attribute),
        })
    }

    fn interpret(
        &mut self,
        found: &mut Attributes<'t>,
        meaning: Meaning,
        attribute: &ast::Attribute,
    ) -> Checked<()> {
        let span = attribute.span;
        match (meaning, attribute.arguments) {
            (Meaning::Packed, Some([])) => found.is_packed = true,
            (Meaning::MayAlias, Some([])) => found.may_alias = true,
            (Meaning::TransparentUnion, Some([])) => found.is_transparent_union = true,
            (Meaning::Unused, Some([])) => found.is_unused = true,
            (Meaning::GnuInline, Some([])) => found.is_gnu_inline = true,
            (Meaning::WarnUnusedResult, _) => found.warns_of_unused_result = true,
            (Meaning::Aligned, Some([])) => {
                found.aligned = found.aligned.max(Some(self.types.arch().biggest_alignment()));
            }
            (Meaning::Aligned, Some([bytes])) => {
                let bytes = self.integer_constant(bytes, "an alignment")?;
                found.aligned = found.aligned.max(Some(self.alignment(bytes, span)?));
            }
            (Meaning::Deprecated, Some([])) => found.deprecation = Some(Symbol::new("")),
            (Meaning::Deprecated, Some([reason, ..])) => {
                found.deprecation = Some(self.text(reason)?)
            }
            (Meaning::Section, Some([name])) => found.section = Some(self.text(name)?),
            (Meaning::Alias, Some([name])) => found.alias = Some(self.text(name)?),
            (Meaning::Ifunc, Some([name])) => found.resolver = Some(self.text(name)?),
            (Meaning::Weakref, Some([name])) => found.weak_reference = Some(self.text(name)?),
            (Meaning::Visibility, Some([name])) => {
                found.visibility = Some(self.choice(name, "visibility")?)
            }
            (Meaning::TlsModel, Some([name])) => {
                found.tls_model = Some(self.choice(name, "TLS model")?)
            }
            (Meaning::Constructor, Some(priority @ ([] | [_]))) => {
                found.constructor = Some(self.priority(priority.first())?);
            }
            (Meaning::Destructor, Some(priority @ ([] | [_]))) => {
                found.destructor = Some(self.priority(priority.first())?);
            }
            (Meaning::Target, Some([text])) => {
                let text = self.text(text)?;
                found.target = Some(self.target_with(found.target, &text, span)?);
            }
            (Meaning::Cleanup, Some([function])) => {
                let callee = self.value(function)?;
                let Some(global) = callee.as_function() else {
                    return self.fail(function.span, "'cleanup' needs the name of a function");
                };
                found.cleanup = Some((global, function.span));
            }
            (Meaning::Format, Some([family, string, first])) => {
                self.read_format(&mut found.format, [family, string, first])?;
            }
            _ => return self.wrong_attribute_count(attribute),
        }
        Ok(())
    }

    fn wrong_attribute_count<T>(&mut self, attribute: &ast::Attribute) -> Checked<T> {
        let name = plain(&attribute.name.symbol);
        self.fail(attribute.span, format!("wrong number of arguments for the '{name}' attribute"))
    }

    pub(super) fn alignas(&mut self, found: &mut Attributes<'t>, operand: ast::TypeOrExpr) {
        let align = match operand {
            ast::TypeOrExpr::Type(name) => self.type_name(name).map(|ty| ty.align()),
            ast::TypeOrExpr::Expr(bytes) => match self.integer_constant(bytes, "an alignment") {
                Ok(0) | Err(Reported) => return,
                Ok(value) => self.alignment(value, bytes.span),
            },
        };
        found.aligned = found.aligned.max(align.ok());
    }
}
