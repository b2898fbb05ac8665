//! The three spellings of atomic operations: `__c11_atomic_`, `__atomic_` and `__sync_`.

mod arithmetic;
mod name;

pub use name::{Atomic, parse};

use self::name::{Action, Style};
use super::Call;
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, Value, expression::Purpose},
    target::FloatFormat,
    tree::{
        AtomicUpdate, Builtin, PlaceKind,
        memory_order::{ACQUIRE, ACQUIRE_RELEASE, CONSUME, RELAXED, RELEASE, SEQUENTIAL},
    },
    types::{IntRank, Qualifiers, Type},
};

/// The arguments of one call, taken from the front.
struct Arguments<'s, 't> {
    call: Call<'s>,
    style: Style,
    rest: std::vec::IntoIter<Value<'t>>,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn atomic_builtin(
        &mut self,
        Atomic { style, action }: Atomic,
        call: Call,
    ) -> Checked<Value<'t>> {
        let mut arguments =
            Arguments { call, style, rest: self.values(call.arguments)?.into_iter() };
        let value = match action {
            Action::Fence { is_signal_only } => {
                let order = self.order(&mut arguments, SEQUENTIAL)?;
                self.builtin(
                    Builtin::Fence { is_signal_only },
                    &[order],
                    self.known.void,
                    call.span,
                )
            }
            Action::IsLockFree => {
                let size = self.next_as(&mut arguments, self.known.size)?;
                arguments.rest.next();
                let bytes = self.constant_integer(size, "the size")?;
                let largest = self.options.target.largest_lock_free();
                let is_native = matches!(bytes, 1 | 2 | 4 | 8 | 16) && bytes <= largest.into();
                self.integer(is_native, self.known.bool, call.span)
            }
            _ => {
                let (pointer, ty) = self.atomic_object(&mut arguments, action)?;
                self.atomic_access(&mut arguments, action, pointer, ty)?
            }
        };
        // The `__sync_` builtins take a list of variables to protect, and ignore it.
        if style != Style::Sync && arguments.rest.len() > 0 {
            return self.wrong_count(call, call.arguments.len() - arguments.rest.len());
        }
        Ok(value)
    }

    fn next(&mut self, arguments: &mut Arguments<'_, 't>) -> Checked<Value<'t>> {
        arguments.rest.next().map_or_else(|| self.wrong_count(arguments.call, "more"), Ok)
    }

    fn next_as(&mut self, arguments: &mut Arguments<'_, 't>, ty: Type<'t>) -> Checked<Value<'t>> {
        let value = self.next(arguments)?;
        self.assign_to(value, ty, Purpose::Argument)
    }

    /// The next argument, or the order that a `__sync_` builtin implies.
    fn order(&mut self, arguments: &mut Arguments<'_, 't>, implied: i128) -> Checked<Value<'t>> {
        match arguments.style {
            Style::Sync => Ok(self.integer(implied, self.known.int, arguments.call.span)),
            _ => self.next_as(arguments, self.known.int),
        }
    }

    /// Warns of an order that `what` cannot have. The strongest then stands in for it.
    fn lint_order(&mut self, order: Value<'t>, what: &str, unfit: &[i128]) {
        if order
            .as_integer()
            .is_some_and(|it| unfit.contains(&it) || !(RELAXED..=SEQUENTIAL).contains(&it))
        {
            self.warn(
                Warning::AtomicMemoryOrdering,
                order.span,
                format!("{what} cannot have this memory order"),
            );
        }
    }

    /// A value to store.
    fn stored(&mut self, arguments: &mut Arguments<'_, 't>, ty: Type<'t>) -> Checked<Value<'t>> {
        if arguments.style != Style::GnuIndirect {
            return self.next_as(arguments, ty);
        }
        let source =
            self.next_as(arguments, self.types.pointer(self.types.qualify(ty, Qualifiers::CONST)))?;
        Ok(self.load(self.deref(source, source.span)))
    }

    /// The first argument, and the type of the value in the object that it points to.
    fn atomic_object(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        action: Action,
    ) -> Checked<(Value<'t>, Type<'t>)> {
        let (pointer, call, style) = (self.next(arguments)?, arguments.call, arguments.style);
        let Some(object) = pointer.ty.pointee() else {
            return self.wrong_argument(call, pointer, "a pointer");
        };
        if style == Style::Gnu && matches!(action, Action::Clear | Action::TestAndSet) {
            let byte = self.types.int(IntRank::Char, false);
            return Ok((self.convert(pointer, self.types.pointer(byte)), byte));
        }
        let ty = object.unqualified();
        let is_x87 = ty.as_float().is_some_and(|float| float.format == FloatFormat::X87);
        let (fits, wanted) = match action {
            _ if style == Style::C11 && !object.is_atomic() => {
                (false, "a pointer to an '_Atomic' object")
            }
            _ if object.is_const() && action != Action::Load => {
                (false, "a pointer to a writable object")
            }
            // LLVM computes atomically only on sizes that are powers of two.
            Action::Update { how, .. } if how != AtomicUpdate::Exchange && is_x87 => {
                (false, "a pointer to a type other than the 80-bit 'long double'")
            }
            Action::Update { how, .. } if how != AtomicUpdate::Exchange && ty.is_bit_precise() => {
                (false, "a pointer to a type other than '_BitInt'")
            }
            Action::Update { how: AtomicUpdate::Add | AtomicUpdate::Sub, .. } => {
                (ty.is_real() || ty.is_pointer(), "a pointer to a number or a pointer")
            }
            Action::Update { how: AtomicUpdate::Min | AtomicUpdate::Max, .. } => {
                (ty.is_real(), "a pointer to a number")
            }
            Action::Update { how, .. } if how != AtomicUpdate::Exchange => {
                (ty.is_integer(), "a pointer to an integer")
            }
            _ => (
                ty.is_complete() && !ty.is_sizeless() && ty.as_array().is_none(),
                "a pointer to a complete type",
            ),
        };
        self.require(call, pointer, fits, wanted)?;
        Ok((pointer, ty))
    }

    fn atomic_access(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        action: Action,
        pointer: Value<'t>,
        ty: Type<'t>,
    ) -> Checked<Value<'t>> {
        let (span, void) = (arguments.call.span, self.known.void);
        let exchange = Builtin::AtomicUpdate(AtomicUpdate::Exchange);
        match action {
            Action::Initialize => {
                let value = self.stored(arguments, ty)?;
                let object = self.place(PlaceKind::Deref(pointer), ty, span);
                Ok(self.convert(self.store(object, value, span), void))
            }
            Action::Store | Action::Clear => {
                let value = if action == Action::Store {
                    self.stored(arguments, ty)?
                } else {
                    self.number(0, ty, span)
                };
                let order = self.order(arguments, RELEASE)?;
                self.lint_order(order, "a store", &[CONSUME, ACQUIRE, ACQUIRE_RELEASE]);
                Ok(self.builtin(Builtin::AtomicStore, &[pointer, value, order], void, span))
            }
            Action::TestAndSet => {
                let order = self.order(arguments, ACQUIRE)?;
                let operands = [pointer, self.number(1, ty, span), order];
                Ok(self.convert(self.builtin(exchange, &operands, ty, span), self.known.bool))
            }
            Action::Load => self.atomic_read(arguments, Builtin::AtomicLoad, vec![pointer], ty),
            Action::Update { how: AtomicUpdate::Exchange, .. } => {
                let value = self.stored(arguments, ty)?;
                self.atomic_read(arguments, exchange, vec![pointer, value], ty)
            }
            Action::Update { how, yields_new } => {
                self.atomic_arithmetic(arguments, how, yields_new, pointer, ty)
            }
            Action::CompareExchange { is_weak } => {
                self.compare_exchange(arguments, is_weak, pointer, ty)
            }
            Action::CompareAndSwap { yields_old } => {
                self.compare_and_swap(arguments, yields_old, pointer, ty)
            }
            Action::Fence { .. } | Action::IsLockFree => Err(Reported),
        }
    }

    fn compare_exchange(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        is_weak: Option<bool>,
        pointer: Value<'t>,
        ty: Type<'t>,
    ) -> Checked<Value<'t>> {
        let (span, bool) = (arguments.call.span, self.known.bool);
        let expected = self.next_as(arguments, self.types.pointer(ty))?;
        let desired = self.stored(arguments, ty)?;
        let flag = is_weak.is_none().then(|| self.next_as(arguments, bool)).transpose()?;
        // A strong exchange is a correct weak one, so an unknown flag means strong.
        let is_weak = is_weak.unwrap_or(flag.is_some_and(|flag| flag.as_integer() == Some(1)));
        let success = self.order(arguments, SEQUENTIAL)?;
        let failure = self.order(arguments, SEQUENTIAL)?;
        self.lint_order(failure, "an exchange that fails", &[RELEASE, ACQUIRE_RELEASE]);
        let operands = [pointer, expected, desired, success, failure];
        let exchange =
            self.builtin(Builtin::AtomicCompareExchange { is_weak }, &operands, bool, span);
        Ok(flag.map_or(exchange, |flag| self.after(flag, exchange)))
    }

    /// An exchange whose expected value is in a temporary, which then holds the old one.
    fn compare_and_swap(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        yields_old: bool,
        pointer: Value<'t>,
        ty: Type<'t>,
    ) -> Checked<Value<'t>> {
        let span = arguments.call.span;
        let (expected, desired) = (self.stored(arguments, ty)?, self.stored(arguments, ty)?);
        let (seen, order) = (self.temporary(ty, span), self.order(arguments, SEQUENTIAL)?);
        let expected = self.place(PlaceKind::Temporary(seen, self.whole(expected)), ty, span);
        let operands = [pointer, self.address(expected, ty, span), desired, order, order];
        let exchange = Builtin::AtomicCompareExchange { is_weak: false };
        let swapped = self.builtin(exchange, &operands, self.known.bool, span);
        if !yields_old {
            return Ok(swapped);
        }
        Ok(self.comma(swapped, self.load(self.place(PlaceKind::Local(seen), ty, span))))
    }

    /// Finishes an operation that yields the old value, or stores it through the next argument.
    fn atomic_read(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        builtin: Builtin,
        mut operands: Vec<Value<'t>>,
        ty: Type<'t>,
    ) -> Checked<Value<'t>> {
        let (span, is_indirect) = (arguments.call.span, arguments.style == Style::GnuIndirect);
        let result =
            is_indirect.then(|| self.next_as(arguments, self.types.pointer(ty))).transpose()?;
        let order = self.order(arguments, SEQUENTIAL)?;
        if builtin == Builtin::AtomicLoad {
            self.lint_order(order, "a load", &[RELEASE, ACQUIRE_RELEASE]);
        }
        operands.push(order);
        let old = self.builtin(builtin, &operands, ty, span);
        Ok(result.map_or(old, |result| {
            self.convert(self.store(self.deref(result, span), old, span), self.known.void)
        }))
    }
}
