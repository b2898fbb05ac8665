//! Builtins about memory and pointers.

use super::Call;
use crate::{
    sema::{Checked, Sema, Value, expression::Purpose},
    source::Span,
    syntax::ast,
    tree::{
        AddressBase, BinaryOperator, Builtin, Comparison, Constant, ExprKind, PlaceKind,
        UnaryOperator,
    },
    types::{Qualifiers, Type},
};

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Memory {
    Addressof,
    AlignDown,
    AlignUp,
    #[strum(serialize = "alloca", serialize = "alloca_uninitialized")]
    Alloca,
    AllocaWithAlign,
    AssumeAligned,
    DynamicObjectSize,
    IsAligned,
    MemcpyInline,
    MemsetInline,
    NontemporalLoad,
    NontemporalStore,
    ObjectSize,
    Prefetch,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn memory_builtin(&mut self, which: Memory, call: Call) -> Checked<Value<'t>> {
        let (span, void, size, pointer) =
            (call.span, self.known.void, self.known.size, self.known.void_pointer);
        let any_pointer = self.any_pointer();
        let (builtin, operands, ty) = match which {
            Memory::Addressof => {
                let [object] = self.written(call)?;
                return self.operand(object).and_then(|object| self.address_of(object, span));
            }
            Memory::AlignDown | Memory::AlignUp | Memory::IsAligned => {
                return self.alignment_builtin(which, call);
            }
            Memory::Alloca => {
                let align = self.types.abi().biggest_alignment;
                (Builtin::Alloca { align }, self.typed_arguments(call, [size])?.to_vec(), pointer)
            }
            Memory::AllocaWithAlign => {
                let [bytes, bits] = self.written(call)?;
                let align = self.integer_constant(bits, "the alignment")?;
                let align = self.alignment(align / 8, bits.span)?;
                (Builtin::Alloca { align }, vec![self.typed_argument(bytes, size)?], pointer)
            }
            Memory::AssumeAligned => return self.assume_aligned(call),
            Memory::MemcpyInline | Memory::MemsetInline => {
                let (builtin, source) = match which {
                    Memory::MemcpyInline => (Builtin::InlineCopy, any_pointer),
                    _ => (Builtin::InlineSet, self.known.int),
                };
                let [to, source, bytes] = self.typed_arguments(call, [pointer, source, size])?;
                let bytes = self.constant_integer(bytes, "the size")?;
                (builtin, vec![to, source, self.integer(bytes, size, span)], pointer)
            }
            Memory::NontemporalLoad => {
                let [address] = self.arguments(call)?;
                (Builtin::NontemporalLoad, vec![address], self.register_pointee(call, address)?)
            }
            Memory::NontemporalStore => {
                let [value, address] = self.arguments(call)?;
                let ty = self.register_pointee(call, address)?;
                (
                    Builtin::NontemporalStore,
                    vec![self.assign_to(value, ty, Purpose::Argument)?, address],
                    void,
                )
            }
            Memory::ObjectSize => return self.object_size(call, false),
            Memory::DynamicObjectSize => return self.object_size(call, true),
            Memory::Prefetch => return self.prefetch(call),
        };
        Ok(self.builtin(builtin, &operands, ty, span))
    }

    /// `const volatile void *`, to which every pointer to an object converts.
    pub(super) fn any_pointer(&self) -> Type<'t> {
        let qualifiers = Qualifiers::CONST | Qualifiers::VOLATILE;
        self.types.pointer(self.types.qualify(self.known.void, qualifiers))
    }

    fn assume_aligned(&mut self, call: Call) -> Checked<Value<'t>> {
        let (span, size, pointer) = (call.span, self.known.size, self.known.void_pointer);
        let [address, bytes, offset @ ..] = call.arguments else {
            return self.wrong_count(call, "2 or 3");
        };
        let address = self.typed_argument(address, self.any_pointer())?;
        let align = self.integer_constant(bytes, "the alignment")?;
        let align = self.alignment(align, bytes.span)?;
        let offset = match offset {
            [] => self.integer(0, size, span),
            [offset] => self.typed_argument(offset, size)?,
            _ => return self.wrong_count(call, "2 or 3"),
        };
        Ok(self.builtin(Builtin::AssumeAligned { align }, &[address, offset], pointer, span))
    }

    fn prefetch(&mut self, call: Call) -> Checked<Value<'t>> {
        const MOST_LOCAL: u32 = 3;
        let Some((address, hints @ ([] | [_] | [_, _]))) = call.arguments.split_first() else {
            return self.wrong_count(call, "1 to 3");
        };
        let mut hint = |hint: Option<&ast::Expr>, most, what| {
            hint.map(|hint| self.constant_up_to(hint, most, what)).transpose()
        };
        let is_write = hint(hints.first(), 1, "the write flag")? == Some(1);
        let locality = hint(hints.get(1), MOST_LOCAL, "the locality")?.unwrap_or(MOST_LOCAL);
        let address = self.typed_argument(address, self.any_pointer())?;
        let prefetch = Builtin::Prefetch { is_write, locality };
        Ok(self.builtin(prefetch, &[address], self.known.void, call.span))
    }

    fn register_pointee(&mut self, call: Call, address: Value<'t>) -> Checked<Type<'t>> {
        match address.ty.pointee() {
            Some(ty) if ty.is_real() || ty.is_pointer() || ty.as_vector().is_some() => {
                Ok(ty.unqualified())
            }
            _ => self.wrong_argument(call, address, "a pointer to a number, a pointer or a vector"),
        }
    }

    /// The answer for an address in a static object that is at least so aligned.
    fn static_alignment(
        &self,
        which: Memory,
        pointer: Value<'t>,
        mask: Value<'t>,
        span: Span,
    ) -> Option<Value<'t>> {
        let Constant::Address(AddressBase::Global(global), offset) = self.static_value(pointer)?
        else {
            return None;
        };
        let mask = i64::try_from(mask.as_integer()?).ok()?;
        if mask.cast_unsigned() >= global.align() || pointer.has_side_effects() {
            return None;
        }
        let offset = match which {
            Memory::AlignDown => offset & !mask,
            Memory::AlignUp => offset.wrapping_add(mask) & !mask,
            _ => return Some(self.integer(offset & mask == 0, self.known.bool, span)),
        };
        let moved = self.integer(offset, self.known.ptrdiff, span);
        let start = self.place(PlaceKind::Global(global), global.ty.get(), span);
        let start = self.address(start, self.known.char, span);
        let kind = ExprKind::Offset { pointer: start, index: moved, step: self.known.char };
        Some(self.convert(self.node(kind, start.ty, span), pointer.ty))
    }

    fn alignment_builtin(&mut self, which: Memory, call: Call) -> Checked<Value<'t>> {
        let ([value, align], span) = (self.arguments(call)?, call.span);
        self.require(
            call,
            value,
            value.ty.is_integer() || value.ty.is_pointer(),
            "an integer or a pointer",
        )?;
        self.require(call, align, align.ty.is_integer(), "an integer")?;
        let bits = self.types.bit_int(8 * value.ty.size() as u32, false);
        let mask = self.binary(
            BinaryOperator::Subtract,
            self.convert(align, bits),
            self.integer(1, bits, span),
            span,
        );
        if let Some(known) = self.static_alignment(which, value, mask, span) {
            return Ok(known);
        }
        self.bind(mask, |sema, mask| {
            let number = sema.convert(value, bits);
            let down = |number| {
                sema.binary(
                    BinaryOperator::BitAnd,
                    number,
                    sema.unary(UnaryOperator::Complement, mask, span),
                    span,
                )
            };
            Ok(match which {
                Memory::AlignDown => sema.convert(down(number), value.ty),
                Memory::AlignUp => sema
                    .convert(down(sema.binary(BinaryOperator::Add, number, mask, span)), value.ty),
                _ => {
                    let low = sema.binary(BinaryOperator::BitAnd, number, mask, span);
                    sema.compare(Comparison::Equal, low, sema.integer(0, bits, span), span)
                }
            })
        })
    }
}
