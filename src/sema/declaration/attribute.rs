//! Attributes: which exist, and what their arguments say.

use super::shape::Shape;
use crate::{
    diagnostics::Warning,
    literal::{Encoding, StringLiteral},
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

/// The attributes with a meaning of their own, as opposed to the three lists below.
#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum Meaning {
    Alias,
    Aligned,
    Cleanup,
    Constructor,
    Deprecated,
    Destructor,
    ExtVectorType,
    Format,
    GnuInline,
    Ifunc,
    MatrixType,
    MayAlias,
    Mode,
    NeonPolyvectorType,
    NeonVectorType,
    Packed,
    Section,
    Target,
    TlsModel,
    TransparentUnion,
    #[strum(serialize = "unused", serialize = "maybe_unused")]
    Unused,
    VectorSize,
    Visibility,
    #[strum(serialize = "warn_unused_result", serialize = "nodiscard")]
    WarnUnusedResult,
    Weakref,
}

const FLAGS: &[(&str, GlobalFlags)] = &[
    ("_Noreturn", GlobalFlags::NORETURN),
    ("always_inline", GlobalFlags::ALWAYS_INLINE),
    ("cold", GlobalFlags::COLD),
    ("common", GlobalFlags::COMMON),
    ("const", GlobalFlags::CONST),
    ("flatten", GlobalFlags::FLATTEN),
    ("hot", GlobalFlags::HOT),
    ("malloc", GlobalFlags::MALLOC),
    ("naked", GlobalFlags::NAKED),
    ("no_stack_protector", GlobalFlags::NO_STACK_PROTECTOR),
    ("noinline", GlobalFlags::NOINLINE),
    ("noreturn", GlobalFlags::NORETURN),
    ("optnone", GlobalFlags::OPTNONE),
    ("pure", GlobalFlags::PURE),
    ("returns_nonnull", GlobalFlags::RETURNS_NONNULL),
    ("returns_twice", GlobalFlags::RETURNS_TWICE),
    ("used", GlobalFlags::USED),
    ("weak", GlobalFlags::WEAK),
];

/// Hints and requests for checks: a program means the same without them.
const HINTS: &str = "align_value alloc_align alloc_size annotate artificial assume_aligned \
    availability cdecl counted_by designated_init enum_extensibility error fallthrough flag_enum \
    format_arg gcc_struct leaf likely min_vector_width minsize no_instrument_function \
    no_profile_instrument_function no_sanitize no_sanitize_address no_sanitize_memory \
    no_sanitize_thread no_split_stack nocommon nodebug noescape nomerge nonnull nonstring nothrow \
    reproducible retain sentinel sysv_abi unavailable uninitialized unlikely unsequenced warning";

/// Ignoring one of these would change what a program does.
const UNSUPPORTED: &str = "aarch64_sve_pcs aarch64_vector_pcs address_space arm_sve_vector_bits \
    cpu_dispatch cpu_specific enable_if interrupt ms_abi ms_struct musttail overloadable \
    pass_object_size pcs preserve_all preserve_most preserve_none regcall scalar_storage_order \
    swiftcall target_clones target_version vectorcall";

/// `__packed__` is `packed`.
pub fn plain(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

fn flag(name: &str) -> Option<GlobalFlags> {
    FLAGS.iter().find(|(known, _)| *known == name).map(|&(_, flag)| flag)
}

fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

/// The answer to `__has_attribute`.
pub fn has_attribute(name: &str) -> bool {
    let name = plain(name);
    let only_checks = matches!(name, "error" | "warning" | "unavailable" | "counted_by");
    name.parse::<Meaning>().is_ok() || flag(name).is_some() || (lists(HINTS, name) && !only_checks)
}

/// The answer to `__has_c_attribute`, for a name without a namespace.
pub fn standard_attribute_version(name: &str) -> Option<u32> {
    match plain(name) {
        "deprecated" => Some(201_904),
        "fallthrough" => Some(201_910),
        "nodiscard" => Some(202_003),
        "maybe_unused" => Some(202_106),
        "noreturn" | "_Noreturn" => Some(202_202),
        _ => None,
    }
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
        if is_foreign {
            self.warn(
                Warning::UnknownAttributes,
                span,
                format!("unknown attribute '{name}' ignored"),
            );
        } else if matches!(name, "nothrow" | "nonnull" | "leaf") {
            // On most declarations in the C library, so worth answering before any search.
        } else if let Ok(meaning) = name.parse() {
            if self.interpret(found, meaning, attribute).is_err() && meaning.is_shape() {
                found.shape = Some((Shape::Invalid, span));
            }
        } else if let Some(flag) = flag(name) {
            found.flags |= flag;
        } else if lists(UNSUPPORTED, name) {
            self.error(span, format!("the '{name}' attribute is not supported"));
        } else if !lists(HINTS, name) {
            self.warn(
                Warning::UnknownAttributes,
                span,
                format!("unknown attribute '{name}' ignored"),
            );
        }
    }

    fn interpret(
        &mut self,
        found: &mut Attributes<'t>,
        meaning: Meaning,
        attribute: &ast::Attribute,
    ) -> Checked<()> {
        const LAST_PRIORITY: u32 = 65_535;
        let span = attribute.span;
        let mut reshape = |shape| found.shape = Some((shape, span));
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
            (Meaning::VectorSize, Some([bytes])) => {
                reshape(Shape::VectorBytes(self.integer_constant(bytes, "a vector's size")?));
            }
            (
                Meaning::ExtVectorType | Meaning::NeonVectorType | Meaning::NeonPolyvectorType,
                Some([lanes]),
            ) => {
                let flavor = match meaning {
                    Meaning::ExtVectorType => VectorFlavor::Extended,
                    Meaning::NeonVectorType => VectorFlavor::Neon,
                    _ => VectorFlavor::NeonPolynomial,
                };
                reshape(Shape::VectorLanes(
                    self.integer_constant(lanes, "a vector's size")?,
                    flavor,
                ));
            }
            (Meaning::MatrixType, Some([rows, columns])) => {
                let (rows, columns) = self.matrix_dimensions(rows, columns)?;
                reshape(Shape::Matrix(rows, columns));
            }
            (Meaning::Mode, Some([mode])) => reshape(Shape::Mode(self.word(mode)?)),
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
            (Meaning::Constructor, Some([])) => found.constructor = Some(LAST_PRIORITY),
            (Meaning::Destructor, Some([])) => found.destructor = Some(LAST_PRIORITY),
            (Meaning::Constructor, Some([priority])) => {
                found.constructor =
                    Some(self.constant_up_to(priority, LAST_PRIORITY, "a priority")?);
            }
            (Meaning::Destructor, Some([priority])) => {
                found.destructor =
                    Some(self.constant_up_to(priority, LAST_PRIORITY, "a priority")?);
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
                let family = match plain(&self.word(family)?) {
                    "printf" | "gnu_printf" => FormatFamily::Printf,
                    "scanf" | "gnu_scanf" => FormatFamily::Scanf,
                    _ => return Ok(()),
                };
                let mut position = |argument| {
                    let from_one =
                        self.constant_up_to(argument, u32::MAX, "an argument's position")?;
                    Ok((from_one as usize).checked_sub(1))
                };
                let (string, first) = (position(string)?, position(first)?);
                found.format = string.map(|string| Format { family, string, first });
            }
            _ => {
                let name = plain(&attribute.name.symbol);
                return self
                    .fail(span, format!("wrong number of arguments for the '{name}' attribute"));
            }
        }
        Ok(())
    }

    pub(super) fn target_with(
        &mut self,
        base: Option<&Target>,
        text: &str,
        span: Span,
    ) -> Checked<&'t Target> {
        match base.copied().unwrap_or(self.options.target).with_attribute(text) {
            Ok(target) => Ok(self.arena.alloc(target)),
            Err(message) => self.fail(span, message),
        }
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

    pub(in crate::sema) fn alignment(&mut self, bytes: i128, span: Span) -> Checked<u64> {
        const LARGEST: u64 = 1 << 29;
        match u64::try_from(bytes) {
            Ok(bytes) if bytes.is_power_of_two() && bytes <= LARGEST => Ok(bytes),
            _ => self.fail(
                span,
                format!("an alignment must be a power of two up to {LARGEST}, not {bytes}"),
            ),
        }
    }

    fn word(&mut self, argument: &ast::Expr) -> Checked<Symbol> {
        match argument.kind {
            ast::ExprKind::Name(word) => Ok(word),
            _ => self.fail(argument.span, "the attribute needs a name here"),
        }
    }

    pub(in crate::sema) fn text(&mut self, argument: &ast::Expr) -> Checked<Symbol> {
        match argument.kind {
            ast::ExprKind::String(text) => self.symbol_in(*text, argument.span),
            ast::ExprKind::Parenthesized(inner) => self.text(inner),
            _ => self.fail(argument.span, "expected a string literal"),
        }
    }

    fn choice<T: std::str::FromStr>(&mut self, argument: &ast::Expr, what: &str) -> Checked<T> {
        let text = self.text(argument)?;
        text.parse().or_else(|_| self.fail(argument.span, format!("unknown {what} '{text}'")))
    }

    /// A string that names something, such as a section or a register.
    pub(in crate::sema) fn symbol_in(
        &mut self,
        literal: StringLiteral,
        span: Span,
    ) -> Checked<Symbol> {
        match str::from_utf8(literal.bytes) {
            Ok(text) if literal.encoding == Encoding::Plain && !text.contains('\0') => {
                Ok(Symbol::new(text))
            }
            _ => self.fail(span, "this string must be plain UTF-8 text"),
        }
    }
}

impl Meaning {
    fn is_shape(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            VectorSize | ExtVectorType | NeonVectorType | NeonPolyvectorType | MatrixType | Mode
        )
    }
}
