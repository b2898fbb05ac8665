//! What happens when a check fails: a trap, or a call of UBSan's library in the form that it fixes.

use crate::{
    codegen::function::FunctionEmitter,
    llvm::{CastOp, Linkage, Slot, Value},
    source::Span,
    target::FloatFormat,
    tree::Sanitizers,
    types::Type,
};

/// One of the library's routines: its name after `__ubsan_handle_`, and its number in a trap.
#[derive(Clone, Copy)]
pub struct Handler(pub &'static str, pub u8);

pub struct Check<'a, 'c, 't> {
    pub kind: Sanitizers,
    pub handler: Handler,
    pub span: Span,
    /// What follows the source position in the routine's first argument.
    pub facts: &'a [Fact<'a, 'c, 't>],
    /// Its other arguments.
    pub values: &'a [Value<'c>],
}

#[derive(Clone, Copy)]
pub enum Fact<'a, 'c, 't> {
    Type(Type<'t>),
    /// A type that is only named.
    Name(&'a str),
    Position(Span),
    Constant(Value<'c>),
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(in crate::codegen::function) fn checks(&self, any: Sanitizers) -> bool {
        self.sanitizers.intersects(any)
    }

    /// Reports `check` where `fails` is true.
    pub(super) fn check(&mut self, fails: Value<'c>, check: Check<'_, 'c, 't>) {
        if fails.is_zero() {
            return;
        }
        let (context, builder, wishes) = (self.context, self.builder, self.unit.options.sanitizing);
        let [failed, passed] = ["failed", "checked"].map(|name| self.new_block(name));
        let weights = [
            context.metadata_string("branch_weights"),
            context.const_i32(1).as_metadata(),
            context.const_i32(1 << 20).as_metadata(),
        ];
        builder
            .branch_if(fails, failed, passed)
            .set_metadata("prof", context.metadata_node(&weights));
        self.close();
        self.enter(failed);
        let (Handler(name, number), void) = (check.handler, context.void());
        let is_trap = wishes.trapping.contains(check.kind);
        let never_returns = check.kind == Sanitizers::UNREACHABLE;
        let goes_on = wishes.recovering.contains(check.kind) && !is_trap && !never_returns;
        let call = if is_trap {
            builder.intrinsic("llvm.ubsantrap", &[], void, &[context.int(8).const_int(number)])
        } else {
            let mut arguments = vec![self.description(&check)];
            arguments.extend(check.values.iter().map(|&value| {
                let value = self.as_reported(value, check.facts);
                self.handle(value)
            }));
            let ty = void.function(&arguments.iter().map(|it| it.ty()).collect::<Vec<_>>(), false);
            let suffix = if goes_on || never_returns { "" } else { "_abort" };
            let routine = self.unit.runtime_function(&format!("__ubsan_handle_{name}{suffix}"), ty);
            builder.call_indirect(ty, routine, &arguments)
        };
        // Each check keeps its own line.
        call.add_call_attribute(Slot::Function, context.attribute("nomerge"));
        call.add_call_attribute(Slot::Function, context.attribute("nounwind"));
        if !goes_on {
            builder.unreachable();
            self.close();
        }
        self.enter(passed);
    }

    /// A check's static data. It is writable, since the library marks a place once it is reported.
    fn description(&self, check: &Check<'_, 'c, 't>) -> Value<'c> {
        let facts = [Fact::Position(check.span)].into_iter().chain(check.facts.iter().copied());
        self.variable(&facts.map(|fact| self.fact(fact)).collect::<Vec<_>>())
    }

    pub(super) fn variable(&self, fields: &[Value<'c>]) -> Value<'c> {
        let contents = self.context.const_struct(fields, false);
        let variable = self.unit.module.add_variable("check", contents.ty());
        variable.set_initializer(contents);
        variable.set_linkage(Linkage::Private);
        variable.as_value()
    }

    pub(super) fn fact(&self, fact: Fact<'_, 'c, 't>) -> Value<'c> {
        const INTEGER: u16 = 0;
        const FLOAT: u16 = 1;
        const UNKNOWN: u16 = 0xffff;
        let (kind, details, name) = match fact {
            Fact::Constant(value) => return value,
            Fact::Position(span) => {
                let at = self.unit.input.sources.user_location(span);
                let file =
                    self.shared_bytes([at.path.as_os_str().as_encoded_bytes(), b"\0"].concat());
                let [line, column] = [at.line, at.column].map(|it| self.context.const_i32(it));
                return self.context.const_struct(&[file, line, column], false);
            }
            Fact::Type(ty) if ty.is_integer() => (
                INTEGER,
                self.reported_bits(ty).ilog2() << 1 | u32::from(ty.is_signed()),
                ty.quoted(),
            ),
            // The library prints nothing narrower than a `float`, so `handle` widens such values.
            Fact::Type(ty) if ty.is_float() => (FLOAT, 8 * ty.size().max(4) as u32, ty.quoted()),
            Fact::Type(ty) => (UNKNOWN, 0, ty.quoted()),
            Fact::Name(name) => (UNKNOWN, 0, name.to_owned()),
        };
        let head = [kind, details as u16].map(u16::to_le_bytes);
        self.shared_bytes([head.as_flattened(), name.as_bytes(), b"\0"].concat())
    }

    /// The library prints integers of one to two words, so it gets the low bits of a wider one.
    fn reported_bits(&self, ty: Type<'t>) -> u32 {
        8 * ty.size().min(2 * self.target.abi().pointer_bytes) as u32
    }

    /// Gives a `_BitInt` the width that its description claims. Its type is the first fact.
    fn as_reported(&self, value: Value<'c>, facts: &[Fact<'_, 'c, 't>]) -> Value<'c> {
        match facts.first() {
            Some(&Fact::Type(ty))
                if ty.is_bit_precise() && value.ty() == self.unit.value_type(ty) =>
            {
                self.builder.resize(value, self.context.int(self.reported_bits(ty)), ty.is_signed())
            }
            _ => value,
        }
    }

    fn shared_bytes(&self, bytes: Vec<u8>) -> Value<'c> {
        let contents = self.context.int(8).const_data(&bytes);
        let add = || self.unit.module.add_constant("check.text", contents, 2).as_value();
        *self.unit.check_texts.borrow_mut().entry(contents).or_insert_with(add)
    }

    /// A value as one word: its bits if they fit, and otherwise its address.
    fn handle(&mut self, mut value: Value<'c>) -> Value<'c> {
        let (builder, word) = (self.builder, self.unit.size_type());
        if value.ty().is_pointer() {
            return builder.cast(CastOp::PtrToInt, value, word);
        }
        if value.ty().is_float() && value.ty().bits() < 32 {
            value = self.resize_float(value, self.context.float(FloatFormat::Single));
        }
        if value.ty().bits() <= word.bits() {
            return builder.resize(
                builder.bitcast(value, self.context.int(value.ty().bits())),
                word,
                false,
            );
        }
        let align = self.unit.module.alignment_of(value.ty());
        let slot = self.stack_slot(value.ty(), align, "reported");
        builder.store(value, slot, align);
        builder.cast(CastOp::PtrToInt, slot, word)
    }
}
