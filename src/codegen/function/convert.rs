//! Conversions between types.

use super::FunctionEmitter;
use crate::{
    llvm::{self, BinaryOp, CastOp, FloatPredicate, IntPredicate, TypeKind, Value},
    target::FloatFormat,
    types::Type,
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn convert(&self, value: Value<'c>, from: Type<'t>, to: Type<'t>) -> Value<'c> {
        let part = |value| self.convert_real(value, from.element(), to.element());
        match (from.is_complex(), to.is_complex()) {
            (false, false) => self.convert_real(value, from, to),
            (false, true) => self.complex([part(value), self.unit.value_type(to.element()).zero()]),
            (true, true) => self.complex(self.parts(value).map(part)),
            (true, false) if to.is_bool() => {
                let [real, imaginary] = self.parts(value).map(part);
                self.builder.binary(BinaryOp::Or, real, imaginary)
            }
            (true, false) => part(self.parts(value)[0]),
        }
    }

    /// Converts a scalar, or each element of a vector or a matrix.
    fn convert_real(&self, value: Value<'c>, from: Type<'t>, to: Type<'t>) -> Value<'c> {
        let (builder, source, target) = (self.builder, value.ty(), self.unit.value_type(to));
        let (from_signed, to_signed) = (from.element().is_signed(), to.element().is_signed());
        let cast = |op| builder.cast(op, value, target);
        match (source.is_float(), target.is_float()) {
            _ if source == target => value,
            (true, _) if to.is_bool() => builder.compare(FloatPredicate::Une, value, source.zero()),
            _ if to.is_bool() => builder.compare(IntPredicate::Ne, value, source.zero()),
            _ if source.is_pointer() => cast(CastOp::PtrToInt),
            _ if target.is_pointer() => builder.cast(
                CastOp::IntToPtr,
                builder.resize(value, self.unit.size_type(), from_signed),
                target,
            ),
            (false, false) => builder.resize(value, target, from_signed),
            (false, true) => {
                let op = if from_signed { CastOp::SiToFp } else { CastOp::UiToFp };
                builder.cast(op, self.unfoldable(value), target)
            }
            (true, false) => cast(if to_signed { CastOp::FpToSi } else { CastOp::FpToUi }),
            (true, true) => self.resize_float(value, target),
        }
    }

    pub(super) fn resize_float(&self, mut value: Value<'c>, to: llvm::Type<'c>) -> Value<'c> {
        use FloatFormat::{BFloat, Half, Single};
        use TypeKind::Float;
        let (builder, single) = (self.builder, to.with_scalar(self.context.float(Single)));
        value = match (value.ty().scalar().kind(), to.scalar().kind()) {
            // Neither 16-bit format holds the other.
            (Float(Half), Float(BFloat)) | (Float(BFloat), Float(Half)) => {
                builder.cast(CastOp::FpExt, value, single)
            }
            _ => value,
        };
        let op = if value.ty().bits() < to.bits() { CastOp::FpExt } else { CastOp::FpTrunc };
        self.builder.cast(op, value, to)
    }

    /// The same bytes as another type of the same size.
    pub(super) fn reinterpret(
        &mut self,
        value: Value<'c>,
        from: Type<'t>,
        to: Type<'t>,
    ) -> Value<'c> {
        let target = self.unit.value_type(to);
        if is_bitcast(value.ty(), target) {
            return self.builder.bitcast(value, target);
        }
        let bytes = self.spill(value.into(), from);
        self.load(to, bytes).value()
    }
}

/// Whether a `bitcast` will do. Pointers, pairs and padded vectors must go through memory.
pub fn is_bitcast(from: llvm::Type, to: llvm::Type) -> bool {
    from.bits() != 0 && from.bits() == to.bits() && from.is_scalable() == to.is_scalable()
}
