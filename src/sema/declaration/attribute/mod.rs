//! Gathers what the attributes of a declaration say.

mod argument;
mod name;
mod pragma;
mod restriction;

pub use name::{has_attribute, plain, standard_attribute_version};
pub use pragma::AttributeRegion;
pub use restriction::Restriction;

use self::name::{Meaning, Treatment, treatment};
use super::{Contract, shape::Shape};
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema},
    source::Span,
    support::Symbol,
    syntax::ast::{self, Name},
    target::{Target, Version},
    tree::{Complaint, Global, GlobalFlags, Sanitizers, SizeKind, TlsModel, Visibility},
    types::{Convention, VectorFlavor},
};

/// What all the attributes of one declaration say. Each kind of declaration takes what concerns it.
#[derive(Clone, Copy, Default)]
pub struct Attributes<'t> {
    pub flags: GlobalFlags,
    pub unchecked: Sanitizers,
    pub shape: Option<(Shape, Span)>,
    pub convention: Option<(Convention, Span)>,
    pub aligned: Option<u64>,
    pub is_packed: bool,
    pub may_alias: bool,
    pub is_transparent_union: bool,
    pub is_unused: bool,
    pub is_nonstring: bool,
    pub is_gnu_inline: bool,
    pub is_constexpr: bool,
    pub warns_of_unused_result: bool,
    pub is_overloadable: bool,
    pub restriction: Option<Restriction>,
    pub complaint: Option<Complaint>,
    pub contract: Contract<'t>,
    pub passed_size: Option<SizeKind>,
    pub counter: Option<Name>,
    pub format: Option<Format>,
    pub format_argument: Option<usize>,
    pub cleanup: Option<(&'t Global<'t>, Span)>,
    pub symbol: Option<Symbol>,
    pub section: Option<Symbol>,
    pub alias: Option<Symbol>,
    pub resolver: Option<Symbol>,
    /// A `weakref` without a name, which takes that of `alias`.
    pub is_weak_reference: bool,
    pub weak_reference: Option<Symbol>,
    pub visibility: Option<Visibility>,
    pub tls_model: Option<TlsModel>,
    pub constructor: Option<u32>,
    pub destructor: Option<u32>,
    pub target: Option<&'t Target>,
    pub clones: Option<&'t [Version]>,
    pub version: Option<&'t Version>,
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

/// Whether the attribute can be left out, wherever it stands.
fn is_hint(attribute: &ast::Attribute) -> bool {
    matches!(treatment(plain(&attribute.name.symbol)), Some(Treatment::Ignore))
}

/// Whether the attribute's arguments may name the parameters of its function.
pub fn is_condition(attribute: &ast::Attribute) -> bool {
    matches!(plain(&attribute.name.symbol), "enable_if" | "diagnose_if")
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
            _ if attribute.is_keyword => {
                found.flags |= self.declaration_keyword(attribute).unwrap_or_default()
            }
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
            (Meaning::ScalableVectorType, Some([lanes, parts @ ..])) if parts.len() < 2 => {
                Shape::Scalable { lanes: size(lanes)?, parts: parts.first().map_or(Ok(1), size)? }
            }
            (Meaning::OpaqueType, Some([name])) => Shape::Opaque(self.text(name)?),
            (Meaning::ArmSveVectorBits, Some([bits])) => Shape::FixedLength(size(bits)?),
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
            (Meaning::Aarch64VectorPcs, Some([])) => {
                found.convention = Some((Convention::Vector, span))
            }
            (Meaning::Aarch64SvePcs, Some([])) => {
                found.convention = Some((Convention::Scalable, span))
            }
            (Meaning::NoSanitizeAddress, Some([])) => found.unchecked |= Sanitizers::ADDRESS,
            (Meaning::NoSanitize, Some(lists)) => {
                for list in lists {
                    // A check that mcc lacks is already off.
                    found
                        .unchecked
                        .extend(self.text(list)?.split(',').filter_map(Sanitizers::named));
                }
            }
            (Meaning::Musttail, _) => {
                return self.fail(span, "'musttail' must stand before a 'return' statement");
            }
            (Meaning::Packed, Some([])) => found.is_packed = true,
            (Meaning::MayAlias, Some([])) => found.may_alias = true,
            (Meaning::TransparentUnion, Some([])) => found.is_transparent_union = true,
            (Meaning::Unused, Some([])) => found.is_unused = true,
            (Meaning::Nonstring, Some([])) => found.is_nonstring = true,
            (Meaning::GnuInline, Some([])) => found.is_gnu_inline = true,
            (Meaning::WarnUnusedResult, _) => found.warns_of_unused_result = true,
            (Meaning::Aligned, Some([])) => {
                found.aligned = found.aligned.max(Some(self.types.abi().attribute_alignment));
            }
            (Meaning::Aligned, Some([bytes])) => {
                let bytes = self.integer_constant(bytes, "an alignment")?;
                found.aligned = found.aligned.max(Some(self.alignment(bytes, span)?));
            }
            (Meaning::Deprecated | Meaning::Unavailable, Some(reason)) => {
                let reason = reason.first().map_or(Ok(Symbol::new("")), |it| self.text(it))?;
                let is_unavailable = matches!(meaning, Meaning::Unavailable);
                let added = Some(Restriction { is_unavailable, reason });
                found.restriction = Restriction::stricter(found.restriction, added);
            }
            (Meaning::Error | Meaning::Warning, Some([text])) => {
                let is_error = matches!(meaning, Meaning::Error);
                found.complaint = Some(Complaint { is_error, text: self.text(text)? });
            }
            (Meaning::Overloadable, Some([])) => found.is_overloadable = true,
            (Meaning::Condition, _) => self.read_condition(&mut found.contract, attribute, &[])?,
            (Meaning::PassObjectSize | Meaning::PassDynamicObjectSize, Some([kind])) => {
                let is_dynamic = matches!(meaning, Meaning::PassDynamicObjectSize);
                found.passed_size = Some(self.size_kind(kind, is_dynamic)?);
            }
            (Meaning::AllocSize, Some([size, count @ ..])) if count.len() < 2 => {
                let count = count.first().map(|count| self.position(count)).transpose()?;
                found.contract.allocation = Some((self.position(size)?, count));
            }
            (Meaning::CountedBy, Some([member])) => {
                found.counter = Some(Name { symbol: self.word(member)?, span: member.span });
            }
            (Meaning::Nonnull, Some([])) => found.contract.nonnull = u64::MAX,
            (Meaning::Nonnull, Some(positions)) => {
                for position in positions {
                    found.contract.nonnull |= 1_u64.unbounded_shl(self.position(position)?);
                }
            }
            (Meaning::Sentinel, Some([])) => found.contract.sentinel = Some(0),
            (Meaning::Sentinel, Some([after, ..])) => {
                found.contract.sentinel =
                    Some(self.constant_up_to(after, u32::MAX, "a position")?);
            }
            (Meaning::Malloc, Some([])) => found.flags |= GlobalFlags::MALLOC,
            // This form only names the function that releases the result, which may alias.
            (Meaning::Malloc, Some([_] | [_, _])) => {}
            (Meaning::Section, Some([name])) => {
                let section = self.text(name)?;
                let verdict = self.options.target.system().format.check_section(&section);
                verdict.or_else(|reason| self.fail(name.span, reason))?;
                found.section = Some(section);
            }
            (Meaning::Alias, Some([name])) => found.alias = Some(self.text(name)?),
            (Meaning::Ifunc, Some([name])) => found.resolver = Some(self.text(name)?),
            (Meaning::Weakref, Some([])) => found.is_weak_reference = true,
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
            (Meaning::TargetClones, Some(names)) => {
                found.clones = Some(self.read_clones(names, span)?)
            }
            (Meaning::TargetVersion, Some([text])) => {
                let text = self.text(text)?;
                found.version = self.version_named(&text, span)?.map(|it| &*self.arena.alloc(it));
            }
            (Meaning::Cleanup, Some([function])) => {
                let callee = self.value(function)?;
                let Some(global) = callee.as_function() else {
                    return self.fail(function.span, "'cleanup' needs the name of a function");
                };
                found.cleanup = Some((global, function.span));
            }
            (Meaning::FormatArg, Some([at])) => {
                found.format_argument = Some(self.position(at)? as usize)
            }
            (Meaning::Format, Some([family, string, first])) => {
                self.read_format(&mut found.format, [family, string, first])?;
            }
            _ => return self.wrong_attribute_count(attribute),
        }
        Ok(())
    }

    pub(super) fn wrong_attribute_count<T>(&mut self, attribute: &ast::Attribute) -> Checked<T> {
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
