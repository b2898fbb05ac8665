//! The builtins that are generic over types. Most are one LLVM intrinsic.

use super::{Address, FunctionEmitter, Operand};
use crate::{
    llvm::{BinaryOp, CastOp, IntPredicate, Value},
    support::Symbol,
    tree::{BinaryOperator, Builtin, Expr, ExprKind, FloatFunction, SizeKind},
    types::Type,
};

/// A builtin's operands, whose number sema has checked.
fn exactly<T: Copy, const N: usize>(operands: &[T]) -> [T; N] {
    std::array::from_fn(|index| operands[index])
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        operands: &[&'t Expr<'t>],
        ty: Type<'t>,
    ) -> Operand<'c, 't> {
        match builtin {
            Builtin::VaArg => {
                let list = self.value(operands[0]);
                return self.next_argument(list, ty);
            }
            Builtin::Overflow(operator) => return self.checked(operator, exactly(operands)).into(),
            Builtin::MemoryCopy
            | Builtin::MemoryMove
            | Builtin::MemorySet
            | Builtin::InlineCopy
            | Builtin::InlineSet => {
                return self.block_operation(builtin, exactly(operands)).into();
            }
            Builtin::NontemporalLoad => {
                let from = self.pointee(operands[0]);
                let ir = self.unit.value_type(ty);
                let value = self.load_raw(self.widened_in_memory(ty).unwrap_or(ir), from);
                return self.builder.cast(CastOp::Trunc, self.bypass_cache(value), ir).into();
            }
            Builtin::NontemporalStore => {
                let (value, to) = (self.value(operands[0]), self.pointee(operands[1]));
                self.bypass_cache(self.store_raw(self.as_stored(value, operands[0].ty), to));
            }
            Builtin::Unreachable => {
                self.check_unreachable();
                self.diverge();
            }
            Builtin::LongJump => {
                let buffer = self.value(operands[0]);
                self.long_jump(buffer);
            }
            Builtin::ArrayLength => {
                let length = self.value(operands[0]);
                self.check_array_length(length, operands[0].ty, operands[0].span);
                return length.into();
            }
            Builtin::ForbiddenCall => self.mark_forbidden_call(operands[0]),
            Builtin::AtomicLoad => return self.atomic_load(exactly(operands)),
            Builtin::AtomicStore => self.atomic_store(exactly(operands)),
            Builtin::AtomicUpdate(update) => return self.atomic_update(update, exactly(operands)),
            Builtin::AtomicCompareExchange { is_weak } => {
                return self.atomic_compare_exchange(exactly(operands), is_weak).into();
            }
            Builtin::Fence { is_signal_only } => self.fence(operands[0], is_signal_only),
            Builtin::Transpose => return self.transpose(operands[0]).into(),
            Builtin::Identity => return self.identity(ty).into(),
            Builtin::Join => return self.join_blocks(operands, ty).into(),
            Builtin::Repeat => return self.repeat(operands[0], ty).into(),
            Builtin::MatrixReduce(how) => return self.reduce_matrix(how, operands[0], ty).into(),
            Builtin::MatrixLoad(layout) => {
                return self.strided_load(layout, exactly(operands), ty).into();
            }
            Builtin::MatrixStore(layout) => self.strided_store(layout, exactly(operands)),
            _ => {
                let values = self.values(operands);
                let result = self.simple_builtin(builtin, &values, ty);
                if builtin == Builtin::Trap {
                    self.diverge();
                }
                return result.into();
            }
        }
        Operand::Void
    }

    /// The builtins that need only their operands' values.
    fn simple_builtin(&self, builtin: Builtin, values: &[Value<'c>], ty: Type<'t>) -> Value<'c> {
        let (builder, context, result) = (self.builder, self.context, self.unit.value_type(ty));
        let (int, flag) = (|it: u32| context.const_i32(it), |it| context.const_bool(it));
        let arguments = |constants: &[Value<'c>]| [values, constants].concat();
        let plain =
            |name, constants: &[_]| builder.intrinsic(name, &[], result, &arguments(constants));
        let on_operand = |name, constants: &[_]| {
            builder.intrinsic(name, &[values[0].ty()], result, &arguments(constants))
        };
        let on_result = |name, constants: &[_]| {
            builder.intrinsic(name, &[result], result, &arguments(constants))
        };
        let register = |name: Symbol| {
            context.metadata_value(context.metadata_node(&[context.metadata_string(&name)]))
        };
        let is_negative = |it: Value<'c>| builder.compare(IntPredicate::Slt, it, it.ty().zero());
        match builtin {
            Builtin::AskMachine(question) => {
                let answer = self.unit.answer_to(question);
                builder.call_indirect(answer.ty(), answer.as_value(), &[])
            }
            Builtin::VaStart => on_operand("llvm.va_start", &[]),
            Builtin::VaEnd => on_operand("llvm.va_end", &[]),
            Builtin::VaCopy => on_operand("llvm.va_copy", &[]),
            Builtin::Abs => on_result("llvm.abs", &[flag(false)]),
            Builtin::Float(function) => self.float_function(function, values),
            Builtin::IsClass(classes) => on_operand("llvm.is.fpclass", &[int(classes.bits())]),
            Builtin::SignBit => {
                is_negative(builder.bitcast(values[0], context.int(values[0].ty().bits())))
            }
            Builtin::Granules => on_result("llvm.vscale", &[]),
            Builtin::Select => builder.select(is_negative(values[0]), values[1], values[2]),
            Builtin::Alloca { align } => {
                let bytes = builder.alloca(context.int(8), Some(values[0]), align);
                self.fill(builder, (bytes, align), None, Some(values[0]));
                bytes
            }
            Builtin::Prefetch { is_write, locality } => {
                const DATA_CACHE: u32 = 1;
                on_operand("llvm.prefetch", &[int(is_write.into()), int(locality), int(DATA_CACHE)])
            }
            Builtin::Expect if !self.unit.options.optimizes() => values[0],
            Builtin::Expect => on_result("llvm.expect", &[]),
            Builtin::Assume => plain("llvm.assume", &[]),
            Builtin::AssumeAligned { align } => {
                builder.assume_aligned(values[0], self.size(align), values[1]);
                values[0]
            }
            Builtin::IsConstant if !self.unit.options.optimizes() => flag(false),
            Builtin::IsConstant => on_operand("llvm.is.constant", &[]),
            Builtin::ObjectSize(SizeKind { is_minimum, is_dynamic, .. }) => {
                let null_is_unknown = true;
                let arguments = arguments(&[is_minimum, null_is_unknown, is_dynamic].map(flag));
                builder.intrinsic(
                    "llvm.objectsize",
                    &[result, context.pointer()],
                    result,
                    &arguments,
                )
            }
            Builtin::SetJump => self.set_jump(values[0]),
            Builtin::Trap => plain("llvm.trap", &[]),
            Builtin::ReturnAddress { level } => plain("llvm.returnaddress", &[int(level)]),
            Builtin::FrameAddress { level } => on_result("llvm.frameaddress", &[int(level)]),
            Builtin::ReadRegister(name) => builder.intrinsic(
                "llvm.read_volatile_register",
                &[result],
                result,
                &[register(name)],
            ),
            Builtin::WriteRegister(name) => builder.intrinsic(
                "llvm.write_register",
                &[values[0].ty()],
                result,
                &[register(name), values[0]],
            ),
            _ => unreachable!("`builtin` takes the others"),
        }
    }

    fn float_function(&self, function: FloatFunction, values: &[Value<'c>]) -> Value<'c> {
        let name = match function {
            FloatFunction::Fmin => "minnum",
            FloatFunction::Fmax => "maxnum",
            FloatFunction::Fminimum => "minimum",
            FloatFunction::Fmaximum => "maximum",
            FloatFunction::Powi => {
                let overloads = [values[0].ty(), values[1].ty()];
                return self.builder.intrinsic("llvm.powi", &overloads, overloads[0], values);
            }
            _ => function.into(),
        };
        self.builder.uniform_intrinsic(&format!("llvm.{name}"), values)
    }

    /// The object that `pointer` points to.
    pub(super) fn pointee(&mut self, pointer: &'t Expr<'t>) -> Address<'c, 't> {
        self.dereference(pointer, pointer.ty.pointee().expect("sema checks a builtin's operands"))
    }

    /// What a `void *` points to, aligned as the pointer that it was converted from says.
    fn bytes_at(&mut self, pointer: &'t Expr<'t>) -> (Value<'c>, u64) {
        match pointer.kind {
            ExprKind::Convert(typed) if typed.ty.is_pointer() => match typed.kind {
                ExprKind::Address(place) => self.address(place).aligned(),
                // Programs use `memcpy` on misaligned data, so a cast's claim of alignment is not trusted.
                ExprKind::Convert(_) => (self.value(pointer), 1),
                _ => self.pointee(typed).aligned(),
            },
            _ => (self.value(pointer), 1),
        }
    }

    fn block_operation(
        &mut self,
        builtin: Builtin,
        [to, source, size]: [&'t Expr<'t>; 3],
    ) -> Value<'c> {
        let name = match builtin {
            Builtin::MemoryCopy | Builtin::InlineCopy => "memcpy",
            Builtin::MemoryMove => "memmove",
            _ => "memset",
        };
        // The C library's header says which arguments of the function may be null.
        let declared = self.unit.global_named(name);
        let bytes_at = |this: &mut Self, position, pointer| {
            let bytes = this.bytes_at(pointer);
            this.check_argument(declared, position, (bytes.0, pointer));
            bytes
        };
        let (builder, to) = (self.builder, bytes_at(self, 0, to));
        match builtin {
            Builtin::MemoryCopy => builder.memcpy(to, bytes_at(self, 1, source), self.value(size)),
            Builtin::MemoryMove => builder.memmove(to, bytes_at(self, 1, source), self.value(size)),
            Builtin::InlineCopy | Builtin::InlineSet => {
                let (pointer, source, size) = (to.0.ty(), self.value(source), self.value(size));
                let (name, source, overloads) = if builtin == Builtin::InlineCopy {
                    ("llvm.memcpy.inline", source, &[pointer, pointer, size.ty()][..])
                } else {
                    let byte = builder.resize(source, self.context.int(8), false);
                    ("llvm.memset.inline", byte, &[pointer, size.ty()][..])
                };
                let arguments = [to.0, source, size, self.context.const_bool(false)];
                builder.intrinsic(name, overloads, self.context.void(), &arguments)
            }
            _ => builder.memset(
                to,
                builder.resize(self.value(source), self.context.int(8), false),
                self.value(size),
            ),
        };
        to.0
    }

    fn mark_forbidden_call(&self, callee: &Expr<'t>) {
        if let Some(function) = callee.as_function() {
            let mut sites = self.unit.sites.borrow_mut();
            sites.forbidden_calls.mark(self.unit.module, self.builder, function, callee.span);
        }
    }

    fn bypass_cache(&self, access: Value<'c>) -> Value<'c> {
        access.set_metadata(
            "nontemporal",
            self.context.metadata_node(&[self.context.const_i32(1).as_metadata()]),
        );
        access
    }

    /// Computes in the narrowest type that holds both operands and any result that can be stored.
    fn checked(
        &mut self,
        operator: BinaryOperator,
        [left, right, result]: [&'t Expr<'t>; 3],
    ) -> Value<'c> {
        let (builder, ty) = (self.builder, result.ty.pointee().unwrap_or(result.ty));
        let types =
            [left.ty, right.ty, ty].map(|ty| ty.as_int().expect("sema checks for integers"));
        let is_signed = types.iter().any(|int| int.is_signed);
        let bits = types
            .iter()
            .map(|int| int.bits + u32::from(is_signed && !int.is_signed))
            .fold(0, u32::max);
        let wide = self.context.int(bits);
        let operands =
            [left, right].map(|it| builder.resize(self.value(it), wide, it.ty.is_signed()));
        let operation = match operator {
            BinaryOperator::Add => "add",
            BinaryOperator::Subtract => "sub",
            _ => "mul",
        };
        let name = format!("llvm.{}{operation}.with.overflow", if is_signed { 's' } else { 'u' });
        let pair = self.context.structure(&[wide, self.context.int(1)]);
        let [exact, mut overflows] = self.parts(builder.intrinsic(&name, &[wide], pair, &operands));
        let wrapped = builder.resize(exact, self.unit.value_type(ty), false);
        if wrapped.ty() != wide {
            let is_cut = builder.compare(
                IntPredicate::Ne,
                exact,
                builder.resize(wrapped, wide, ty.is_signed()),
            );
            overflows = builder.binary(BinaryOp::Or, overflows, is_cut);
        }
        let to = self.pointee(result);
        self.store(wrapped.into(), ty, to);
        overflows
    }
}
