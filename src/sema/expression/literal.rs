//! The types and values of literals.

use super::Operand;
use crate::{
    diagnostics::Warning,
    dialect::Standard,
    literal::{
        BitPrecise, Character, Encoding, FloatSuffix, Floating, Integer, IntegerSuffix,
        StringLiteral,
    },
    sema::{
        Checked, Sema, Value,
        constant::{float, wide},
        scalable::SizedUse,
    },
    source::Span,
    support::Symbol,
    syntax::ast::{self, Name},
    tree::{
        Constant, Definition, Global, GlobalFlags, Initializer, Linkage, Place, PlaceKind,
        Properties,
    },
    types::{FloatRank, IntRank, IntType, Length, Qualifiers, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn integer_literal(&mut self, literal: Integer, span: Span) -> Value<'t> {
        let ty = self.integer_literal_type(literal, span);
        let value = self.integer(literal.value, ty, span);
        if literal.is_imaginary { self.imaginary(value) } else { value }
    }

    fn integer_literal_type(&mut self, literal: Integer, span: Span) -> Type<'t> {
        let least = match literal.suffix {
            IntegerSuffix::None => IntRank::Int,
            IntegerSuffix::Long => IntRank::Long,
            IntegerSuffix::LongLong => IntRank::LongLong,
        };
        if least == IntRank::Int && !literal.is_unsigned && i32::try_from(literal.value).is_ok() {
            return self.known.int;
        }
        let allows = |is_signed| {
            if is_signed {
                !literal.is_unsigned
            } else {
                literal.is_unsigned || !literal.is_decimal
            }
        };
        let ranks = [IntRank::Int, IntRank::Long, IntRank::LongLong]
            .into_iter()
            .filter(|&rank| rank >= least);
        let fitting = (ranks
            .flat_map(|rank| [true, false].map(|is_signed| self.types.int_type(rank, is_signed))))
        .find(|int| allows(int.is_signed) && int.holds(literal.value.into()));
        let int = fitting.unwrap_or_else(|| {
            let message = "integer constant is too large for a signed type, so it is unsigned";
            self.warn(Warning::ImplicitlyUnsignedLiteral, span, message);
            self.types.int_type(IntRank::LongLong, false)
        });
        self.types.get(TypeKind::Int(int))
    }

    /// Its type is the narrowest that holds it.
    pub(super) fn bit_precise_literal(
        &mut self,
        literal: BitPrecise,
        span: Span,
    ) -> Checked<Value<'t>> {
        let (value, is_signed) = (literal.value(), !literal.is_unsigned);
        let bits = value.bits().max(1) + u64::from(is_signed);
        let widest = self.types.abi().widest_bit_int;
        if bits > widest.into() {
            let message = format!(
                "this constant needs {bits} bits, and a '_BitInt' has at most {widest} on this target"
            );
            return self.fail(span, message);
        }
        let int = IntType::bit_precise(bits as u32, is_signed);
        let constant = wide::constant(self.arena, value.into(), int);
        Ok(self.constant(constant, self.types.get(TypeKind::Int(int)), span))
    }

    fn imaginary(&self, value: Value<'t>) -> Value<'t> {
        let (ty, span) = (value.ty, value.span);
        self.compose(
            &[self.number(0, ty, span), value],
            self.types.get(TypeKind::Complex(ty)),
            span,
        )
    }

    pub(super) fn floating_literal(
        &mut self,
        literal: &Floating,
        span: Span,
    ) -> Checked<Value<'t>> {
        let ty = self.types.float(match literal.suffix {
            FloatSuffix::None => FloatRank::Double,
            FloatSuffix::Float => FloatRank::Float,
            FloatSuffix::LongDouble => FloatRank::LongDouble,
            FloatSuffix::Float16 => FloatRank::Float16,
            FloatSuffix::BFloat16 => FloatRank::BFloat16,
            FloatSuffix::Float128 => FloatRank::Float128,
        });
        let rounded = ty.as_float().and_then(|float| {
            float::parse(literal.digits, float.format, self.constant_direction())
        });
        let Some((bits, is_out_of_range)) = rounded else {
            return self.fail(span, "invalid floating constant");
        };
        if is_out_of_range {
            self.warn(
                Warning::LiteralRange,
                span,
                format!("floating constant is out of range for '{ty}'"),
            );
        }
        let value = self.constant(Constant::Float(bits), ty, span);
        Ok(if literal.is_imaginary { self.imaginary(value) } else { value })
    }

    pub(super) fn character_literal(&self, literal: Character, span: Span) -> Value<'t> {
        let ty = match literal.encoding {
            Encoding::Plain => self.known.int,
            Encoding::Utf8 => self.types.int(IntRank::Char, false),
            wide => self.code_unit_type(wide),
        };
        self.integer(literal.extended(self.known.char.is_signed(), ty.is_signed()), ty, span)
    }

    fn code_unit_type(&self, encoding: Encoding) -> Type<'t> {
        match encoding {
            Encoding::Utf8 if self.options.dialect.standard >= Standard::C23 => {
                self.types.int(IntRank::Char, false)
            }
            Encoding::Plain | Encoding::Utf8 => self.known.char,
            Encoding::Utf16 => self.types.int(IntRank::Short, false),
            Encoding::Utf32 => self.known.unsigned,
            Encoding::Wide => self.types.int(IntRank::Int, self.types.abi().char_is_signed),
        }
    }

    pub(in crate::sema) fn string_literal(
        &mut self,
        literal: StringLiteral,
        span: Span,
    ) -> &'t Place<'t> {
        self.string_object(literal.bytes, self.code_unit_type(literal.encoding), span)
    }

    /// Equal strings share one object.
    fn string_object(&mut self, text: &[u8], unit: Type<'t>, span: Span) -> &'t Place<'t> {
        let bytes = self.arena.alloc_slice_fill_copy(text.len() + unit.size() as usize, 0);
        bytes[..text.len()].copy_from_slice(text);
        let bytes = &*bytes;
        let ty = self.types.array(unit, Length::Fixed(bytes.len() as u64 / unit.size()));
        let global = self.globals.strings.get(&(ty, bytes)).copied().unwrap_or_else(|| {
            let contents = self.whole(self.constant(Constant::Bytes(bytes), ty, span));
            let global = self.literal_object(
                ".str",
                ty,
                contents,
                GlobalFlags::READ_ONLY | GlobalFlags::MERGEABLE,
                span,
            );
            self.globals.strings.insert((ty, bytes), global);
            global
        });
        self.place(PlaceKind::Global(global), ty, span)
    }

    fn literal_object(
        &mut self,
        name: &str,
        ty: Type<'t>,
        contents: &'t Initializer<'t>,
        flags: GlobalFlags,
        span: Span,
    ) -> &'t Global<'t> {
        let properties = Properties { linkage: Linkage::Private, flags, ..Properties::default() };
        let global = self.new_global(Name { symbol: Symbol::new(name), span }, ty, properties);
        global.definition.set(Some(Definition::Object(contents)));
        global
    }

    /// `__func__` and its GNU relatives.
    pub(super) fn function_name(&mut self, name: Name) -> &'t Place<'t> {
        let text = match (self.frame.function, self.frame.function_name) {
            (Some(function), _) if &*name.symbol == "__PRETTY_FUNCTION__" => {
                function.ty.get().declare(&function.name)
            }
            (_, name) => name.map_or(String::new(), |name| name.to_string()),
        };
        self.string_object(
            text.as_bytes(),
            self.types.qualify(self.known.char, Qualifiers::CONST),
            name.span,
        )
    }

    pub(super) fn compound_literal(
        &mut self,
        name: &ast::TypeName,
        list: &ast::InitializerList,
        span: Span,
    ) -> Checked<Operand<'t>> {
        let (ty, given) = (self.type_name(name)?, ast::Initializer::List(list).into());
        if ty.is_variable_length() {
            return self.fail(name.span, "a compound literal cannot have a variable length");
        }
        let place = if self.scopes.is_file() && self.frame.is_reachable {
            self.require_sized(ty, SizedUse::Static, name.span)?;
            let (ty, contents) = self.static_initializer(ty, given)?;
            let flags = if ty.is_const() { GlobalFlags::READ_ONLY } else { GlobalFlags::empty() };
            let global = self.literal_object(".literal", ty, contents, flags, span);
            self.place(PlaceKind::Global(global), ty, span)
        } else {
            let (ty, contents) = self.automatic_initializer(ty, given)?;
            self.check_can_hold(ty, span);
            let local = self.temporary(ty, span);
            self.place(PlaceKind::Temporary(local, contents), ty, span)
        };
        Ok(Operand::Place(place))
    }
}
