//! Specifier lists, such as `static const unsigned long`.

use super::{Attributes, infer::is_inferred};
use crate::{
    diagnostics::Warning,
    dialect::Standard,
    sema::{Checked, Reported, Sema, scalable::SizedUse, scope::Entity},
    source::Span,
    support::nearest,
    syntax::ast::{self, Name, SpecifierKind, StorageClass, TypeKeyword},
    tree::GlobalFlags,
    types::{FloatRank, IntRank, Qualifiers, Type, TypeKind},
};

/// Where a list stands, which decides what it may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Declaration,
    /// A declaration without declarators, in which `struct s` declares a new tag.
    Bare,
    Parameter,
    /// A member or a type name.
    TypeOnly,
}

#[derive(Clone, Copy)]
pub struct Specifiers<'t> {
    /// With its qualifiers. Absent when it is to be inferred.
    pub ty: Option<Type<'t>>,
    pub qualifiers: Qualifiers,
    pub storage: Option<StorageClass>,
    /// Holds `inline`, `_Noreturn`, `_Thread_local` and `_Alignas` too.
    pub attributes: Attributes<'t>,
    pub has_tag: bool,
}

/// The type keywords of a list, which may come in any order.
#[derive(Default)]
struct Keywords {
    base: Option<TypeKeyword>,
    /// The width of a `_BitInt`.
    width: Option<Checked<(i128, Span)>>,
    is_signed: Option<bool>,
    shorts: u8,
    longs: u8,
    is_complex: bool,
    is_contradictory: bool,
    span: Option<Span>,
}

impl Keywords {
    fn add(&mut self, keyword: TypeKeyword, span: Span) {
        self.span = Some(span);
        match keyword {
            TypeKeyword::Short => self.shorts = self.shorts.saturating_add(1),
            TypeKeyword::Long => self.longs = self.longs.saturating_add(1),
            TypeKeyword::Complex => self.is_complex = true,
            TypeKeyword::Signed | TypeKeyword::Unsigned => {
                let is_signed = keyword == TypeKeyword::Signed;
                self.is_contradictory |= self.is_signed.replace(is_signed) == Some(!is_signed);
            }
            _ => self.is_contradictory |= self.base.replace(keyword).is_some(),
        }
    }
}

pub fn qualifier(qualifier: ast::Qualifier) -> Qualifiers {
    match qualifier {
        ast::Qualifier::Const => Qualifiers::CONST,
        ast::Qualifier::Volatile => Qualifiers::VOLATILE,
        ast::Qualifier::Restrict => Qualifiers::RESTRICT,
        ast::Qualifier::Atomic => Qualifiers::ATOMIC,
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn specifiers(
        &mut self,
        list: &[ast::Specifier],
        context: Context,
        span: Span,
    ) -> Specifiers<'t> {
        let mut found = Specifiers {
            ty: None,
            qualifiers: Qualifiers::empty(),
            storage: None,
            attributes: Attributes::default(),
            has_tag: false,
        };
        let mut keywords = Keywords::default();
        let has_auto = context != Context::Bare && is_inferred(list, self.options.dialect);
        for specifier in list {
            match specifier.kind {
                SpecifierKind::Keyword(keyword) => keywords.add(keyword, specifier.span),
                SpecifierKind::BitInt(width) => {
                    let bits = self.integer_constant(width, "the width of a '_BitInt'");
                    keywords.is_contradictory |= keywords.width.is_some();
                    keywords.width = Some(bits.map(|bits| (bits, width.span)));
                    keywords.span = Some(specifier.span);
                }
                SpecifierKind::Qualifier(word) => {
                    if found.qualifiers.contains(qualifier(word)) && !found.attributes.is_constexpr
                    {
                        let message = format!(
                            "'{}' is given twice; was one meant to follow a '*'?",
                            qualifier(word)
                        );
                        self.lint(Warning::DuplicateDeclSpecifier, specifier.span, message);
                    }
                    found.qualifiers |= qualifier(word);
                }
                SpecifierKind::Storage(StorageClass::Auto) if has_auto => {
                    self.diagnostics.later_feature(
                        Standard::C23,
                        specifier.span,
                        "'auto' as a type",
                    );
                    keywords.add(TypeKeyword::AutoType, specifier.span)
                }
                SpecifierKind::Storage(class) => {
                    self.storage(&mut found, class, context, specifier.span)
                }
                SpecifierKind::Inline => found.attributes.flags |= GlobalFlags::INLINE,
                SpecifierKind::Noreturn => found.attributes.flags |= GlobalFlags::NORETURN,
                SpecifierKind::Attribute(attribute) => {
                    self.attribute(&mut found.attributes, attribute)
                }
                SpecifierKind::Alignas(operand) => self.alignas(&mut found.attributes, operand),
                _ => {
                    found.has_tag |=
                        matches!(specifier.kind, SpecifierKind::Record(_) | SpecifierKind::Enum(_));
                    let ty = self.named_type(specifier, context).unwrap_or(self.known.error);
                    if found.ty.replace(ty).is_some() {
                        self.second_type(specifier.span);
                    }
                }
            }
        }

        let is_inferred = keywords.base == Some(TypeKeyword::AutoType)
            || (keywords.span.is_none() && found.ty.is_none() && found.attributes.is_constexpr);
        let ty = match (found.ty, keywords.span) {
            (None, _) if is_inferred && context != Context::TypeOnly => return found,
            (Some(ty), Some(span)) if !ty.is_error() => {
                self.second_type(span);
                Err(Reported)
            }
            (Some(ty), _) => Ok(ty),
            (None, Some(span)) => self.keyword_type(&keywords, span),
            (None, None) if context == Context::Bare => return found,
            (None, None) => Ok(self.implicit_int(span)),
        };
        let ty = ty.and_then(|ty| self.qualified(ty, found.qualifiers, span));
        Specifiers { ty: Some(ty.unwrap_or(self.known.error)), ..found }
    }

    fn second_type(&mut self, span: Span) {
        self.error(span, "two types in one declaration").help("is a ';' missing before this?");
    }

    pub(super) fn implicit_int(&mut self, span: Span) -> Type<'t> {
        if self.options.dialect.standard > Standard::C89 {
            let message = "type specifier missing; C99 and later do not assume 'int'";
            self.warn(Warning::ImplicitInt, span, message);
        }
        self.known.int
    }

    fn storage(
        &mut self,
        found: &mut Specifiers,
        class: StorageClass,
        context: Context,
        span: Span,
    ) {
        let is_allowed = match context {
            Context::Declaration | Context::Bare => true,
            Context::Parameter => class == StorageClass::Register,
            Context::TypeOnly => false,
        };
        match class {
            _ if !is_allowed => drop(self.error(span, "a storage class is not allowed here")),
            StorageClass::ThreadLocal => found.attributes.flags |= GlobalFlags::THREAD_LOCAL,
            StorageClass::Constexpr => {
                found.attributes.is_constexpr = true;
                found.qualifiers |= Qualifiers::CONST;
            }
            _ if found.storage.is_some_and(|earlier| earlier != class) => {
                self.error(span, "a declaration can have only one storage class");
            }
            _ => found.storage = Some(class),
        }
    }

    pub(super) fn qualified(
        &mut self,
        ty: Type<'t>,
        added: Qualifiers,
        span: Span,
    ) -> Checked<Type<'t>> {
        if added.is_empty() || ty.is_error() {
            return Ok(ty);
        }
        if added.contains(Qualifiers::RESTRICT) && !ty.array_base().is_pointer() {
            return self.fail(span, format!("'restrict' needs a pointer, not {}", ty.quoted()));
        }
        if added.contains(Qualifiers::ATOMIC) && (ty.as_array().is_some() || !ty.is_complete()) {
            return self.fail(span, format!("'_Atomic' cannot be applied to {}", ty.quoted()));
        }
        if added.contains(Qualifiers::ATOMIC) {
            self.require_sized(ty, SizedUse::Atomic, span)?;
        }
        Ok(self.types.qualify(ty, added))
    }

    fn named_type(&mut self, specifier: &ast::Specifier, context: Context) -> Checked<Type<'t>> {
        let (span, is_bare) = (specifier.span, context == Context::Bare);
        match specifier.kind {
            SpecifierKind::TypedefName(name) => self.typedef_name(name),
            SpecifierKind::Record(record) => self.record_specifier(record, is_bare, span),
            SpecifierKind::Enum(enumeration) => self.enum_specifier(enumeration, span),
            SpecifierKind::Atomic(name) => {
                let ty = self.type_name(name)?;
                self.qualified(ty, Qualifiers::ATOMIC, span)
            }
            SpecifierKind::Typeof(operand) => self.type_of(operand),
            SpecifierKind::TypeofUnqualified(operand) => {
                self.type_of(operand).map(|ty| self.without_qualifiers(ty))
            }
            _ => unreachable!("the other specifiers name no type alone"),
        }
    }

    fn without_qualifiers(&self, ty: Type<'t>) -> Type<'t> {
        match ty.as_array() {
            Some((element, length)) => self.types.array(self.without_qualifiers(element), length),
            None => ty.unqualified(),
        }
    }

    fn typedef_name(&mut self, name: Name) -> Checked<Type<'t>> {
        let Name { symbol, span } = name;
        self.check_use_of_name(symbol, span);
        match self.scopes.refer_to(symbol) {
            Some(Entity::Typedef(ty)) => return Ok(ty),
            Some(Entity::Invalid) => return Err(Reported),
            Some(_) => return self.conflict(name, format!("'{symbol}' is not a type")),
            None => {}
        }
        if let Some(ty) = self.arm_type(symbol) {
            return Ok(ty);
        }
        let typedefs = || {
            self.scopes.ordinary.iter().filter_map(|(name, binding)| {
                matches!(binding.entity, Entity::Typedef(_)).then_some(name.as_str())
            })
        };
        let keywords =
            ["char", "const", "double", "float", "int", "long", "short", "unsigned", "void"];
        let help = match self.scopes.tags.get(symbol) {
            Some(tagged) => Some(format!("a tag needs its keyword: write '{tagged}'")),
            None if let Some(help) = self.foreign_type_help(symbol) => Some(help),
            None => self.missing_header_help(symbol).or_else(|| {
                nearest(&symbol, typedefs().chain(keywords))
                    .map(|name| format!("did you mean '{name}'?"))
            }),
        };
        self.error(span, format!("unknown type name '{symbol}'")).help.extend(help);
        self.excuse_name(name);
        Err(Reported)
    }

    fn keyword_type(&mut self, keywords: &Keywords, span: Span) -> Checked<Type<'t>> {
        use TypeKeyword as K;
        let Keywords { base, is_signed, shorts, longs, is_complex, .. } = *keywords;
        let int = |rank| self.types.int(rank, is_signed.unwrap_or(true));
        let float = |rank| self.types.float(rank);
        let abi = self.types.abi();
        let ty = match (base, shorts, longs, is_signed) {
            _ if keywords.is_contradictory => None,
            (None, 0, 0, _) if let Some(width) = keywords.width => {
                let (bits, span) = width?;
                Some(self.bit_int_type(bits, is_signed.unwrap_or(true), span)?)
            }
            _ if keywords.width.is_some() => None,
            // `_Complex` alone.
            (None, 0, 0, None) => Some(self.known.double),
            (None | Some(K::Int), 0, 0, _) => Some(int(IntRank::Int)),
            (None | Some(K::Int), 1, 0, _) => Some(int(IntRank::Short)),
            (None | Some(K::Int), 0, 1, _) => Some(int(IntRank::Long)),
            (None | Some(K::Int), 0, 2, _) => Some(int(IntRank::LongLong)),
            (Some(K::Char), 0, 0, None) => Some(self.known.char),
            (Some(K::Char), 0, 0, _) => Some(int(IntRank::Char)),
            (Some(K::Int128), ..) if !abi.has_int128() => {
                return self.fail(span, "'__int128' is not supported on this target");
            }
            (Some(K::Int128), 0, 0, _) => Some(int(IntRank::Int128)),
            (Some(K::Float128), ..) if !abi.has_float128 => {
                return self.fail(span, "'__float128' is not supported on this target");
            }
            (Some(K::Double), 0, 1, None) => Some(float(FloatRank::LongDouble)),
            (Some(base), 0, 0, None) => match base {
                K::Void => Some(self.known.void),
                K::Bool => Some(self.known.bool),
                K::Float => Some(self.known.float),
                K::Double => Some(self.known.double),
                K::Float16 => Some(float(FloatRank::Float16)),
                K::Fp16 => Some(float(FloatRank::StorageHalf)),
                K::Bf16 => Some(float(FloatRank::BFloat16)),
                K::Float128 => Some(float(FloatRank::Float128)),
                K::Mfp8 => Some(self.types.get(TypeKind::Mfp8)),
                _ => {
                    return self.fail(
                        span,
                        "a type can be inferred only for a variable, a parameter or a result",
                    );
                }
            },
            _ => None,
        };
        match ty {
            None => self.fail(span, "these type keywords cannot be combined"),
            Some(ty) if !is_complex => Ok(ty),
            Some(ty) if !ty.is_real() || ty.is_bool() || ty.is_bit_precise() => self
                .fail(span, format!("a complex number cannot have parts of type {}", ty.quoted())),
            Some(ty) => {
                if ty.is_integer() {
                    self.extension(Warning::GnuComplexInteger, span, "a complex integer");
                }
                Ok(self.types.get(TypeKind::Complex(ty)))
            }
        }
    }

    fn bit_int_type(&mut self, bits: i128, is_signed: bool, span: Span) -> Checked<Type<'t>> {
        let (least, most) = (1 + u32::from(is_signed), self.types.abi().widest_bit_int);
        match u32::try_from(bits) {
            Ok(bits) if (least..=most).contains(&bits) => Ok(self.types.bit_int(bits, is_signed)),
            _ => {
                let sign = if is_signed { "a signed" } else { "an unsigned" };
                self.fail(
                    span,
                    format!(
                        "{sign} '_BitInt' has {least} to {most} bits on this target, not {bits}"
                    ),
                )
            }
        }
    }
}
