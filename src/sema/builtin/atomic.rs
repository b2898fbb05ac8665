//! The three spellings of atomic operations: `__c11_atomic_`, `__atomic_` and `__sync_`.

use super::Call;
use crate::{
    sema::{Checked, Reported, Sema, Value, expression::Purpose},
    source::Span,
    target::Arch,
    tree::{AtomicUpdate, BinaryOperator, Builtin, Comparison, PlaceKind, UnaryOperator},
    types::{IntRank, Qualifiers, Type},
};

const ACQUIRE: i32 = 2;
const RELEASE: i32 = 3;
const SEQUENTIAL: i32 = 5;

#[derive(Clone, Copy)]
pub struct Atomic {
    style: Style,
    action: Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// On `_Atomic` objects; pointers move by elements.
    C11,
    /// On plain objects; pointers move by bytes.
    Gnu,
    /// The same, with every value passed by its address.
    GnuIndirect,
    /// Without memory orders.
    Sync,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Initialize,
    Load,
    Store,
    Clear,
    TestAndSet,
    Update {
        how: AtomicUpdate,
        yields_new: bool,
    },
    /// Where weakness is not in the name, it is an argument.
    CompareExchange {
        is_weak: Option<bool>,
    },
    CompareAndSwap {
        yields_old: bool,
    },
    Fence {
        is_signal_only: bool,
    },
    IsLockFree,
}

/// Reads a name without its leading underscores.
pub fn parse(name: &str) -> Option<Atomic> {
    const EXCHANGE: Action = Action::Update { how: AtomicUpdate::Exchange, yields_new: false };
    let families = [("c11_atomic_", Style::C11), ("atomic_", Style::Gnu), ("sync_", Style::Sync)];
    let (name, mut style) = families
        .into_iter()
        .find_map(|(prefix, style)| Some((name.strip_prefix(prefix)?, style)))?;
    if style == Style::Gnu && matches!(name, "load" | "store" | "exchange" | "compare_exchange") {
        style = Style::GnuIndirect;
    }
    let sized = ["_1", "_2", "_4", "_8", "_16"]
        .into_iter()
        .find_map(|size| name.strip_suffix(size).filter(|_| style == Style::Sync));
    let action = match (style, sized.unwrap_or(name)) {
        (Style::C11, "init") => Action::Initialize,
        (Style::C11 | Style::GnuIndirect, "load") | (Style::Gnu, "load_n") => Action::Load,
        (Style::C11 | Style::GnuIndirect, "store") | (Style::Gnu, "store_n") => Action::Store,
        (Style::C11 | Style::GnuIndirect, "exchange") | (Style::Gnu, "exchange_n") => EXCHANGE,
        (Style::Sync, "lock_test_and_set" | "swap") => EXCHANGE,
        (Style::Gnu, "clear") | (Style::Sync, "lock_release") => Action::Clear,
        (Style::Gnu, "test_and_set") => Action::TestAndSet,
        (Style::C11, "compare_exchange_strong") => Action::CompareExchange { is_weak: Some(false) },
        (Style::C11, "compare_exchange_weak") => Action::CompareExchange { is_weak: Some(true) },
        (Style::GnuIndirect, _) | (Style::Gnu, "compare_exchange_n") => {
            Action::CompareExchange { is_weak: None }
        }
        (Style::Sync, "bool_compare_and_swap") => Action::CompareAndSwap { yields_old: false },
        (Style::Sync, "val_compare_and_swap") => Action::CompareAndSwap { yields_old: true },
        (Style::C11 | Style::Gnu, "thread_fence") | (Style::Sync, "synchronize") => {
            Action::Fence { is_signal_only: false }
        }
        (Style::C11 | Style::Gnu, "signal_fence") => Action::Fence { is_signal_only: true },
        (Style::C11 | Style::Gnu, "is_lock_free") | (Style::Gnu, "always_lock_free") => {
            Action::IsLockFree
        }
        (_, name) => {
            let (before, after) = if style == Style::Sync {
                ("fetch_and_", "_and_fetch")
            } else {
                ("fetch_", "_fetch")
            };
            let yields_new = !name.starts_with(before);
            let how =
                name.strip_prefix(before).or_else(|| name.strip_suffix(after))?.parse().ok()?;
            Some(Action::Update { how, yields_new }).filter(|_| how != AtomicUpdate::Exchange)?
        }
    };
    Some(Atomic { style, action })
}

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
                let is_native = self.constant_integer(size, "the size")?;
                let is_native = matches!(is_native, 1 | 2 | 4 | 8)
                    || (is_native == 16 && self.types.arch() == Arch::Aarch64);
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

    fn order(&mut self, arguments: &mut Arguments<'_, 't>, implied: i32) -> Checked<Value<'t>> {
        match arguments.style {
            Style::Sync => Ok(self.integer(implied, self.known.int, arguments.call.span)),
            _ => self.next_as(arguments, self.known.int),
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
        let (fits, wanted) = match action {
            _ if style == Style::C11 && !object.is_atomic() => {
                (false, "a pointer to an '_Atomic' object")
            }
            _ if object.is_const() && action != Action::Load => {
                (false, "a pointer to a writable object")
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
            _ => (ty.is_complete() && ty.as_array().is_none(), "a pointer to a complete type"),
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
                Ok(self.convert(
                    self.store(self.place(PlaceKind::Deref(pointer), ty, span), value, span),
                    void,
                ))
            }
            Action::Store | Action::Clear => {
                let value = if action == Action::Store {
                    self.stored(arguments, ty)?
                } else {
                    self.number(0, ty, span)
                };
                let order = self.order(arguments, RELEASE)?;
                Ok(self.builtin(Builtin::AtomicStore, &[pointer, value, order], void, span))
            }
            Action::TestAndSet => {
                let order = self.order(arguments, ACQUIRE)?;
                Ok(self.convert(
                    self.builtin(exchange, &[pointer, self.number(1, ty, span), order], ty, span),
                    self.known.bool,
                ))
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
                let expected = self.next_as(arguments, self.types.pointer(ty))?;
                let desired = self.stored(arguments, ty)?;
                // A strong exchange is a correct weak one, so an unknown flag means strong.
                let is_weak = is_weak.map_or_else(
                    || Ok(self.next_as(arguments, self.known.bool)?.as_integer() == Some(1)),
                    Ok,
                )?;
                let operands = [
                    pointer,
                    expected,
                    desired,
                    self.order(arguments, SEQUENTIAL)?,
                    self.order(arguments, SEQUENTIAL)?,
                ];
                Ok(self.builtin(
                    Builtin::AtomicCompareExchange { is_weak },
                    &operands,
                    self.known.bool,
                    span,
                ))
            }
            Action::CompareAndSwap { yields_old } => {
                let (expected, desired) =
                    (self.stored(arguments, ty)?, self.stored(arguments, ty)?);
                let (seen, order) = (self.temporary(ty, span), self.order(arguments, SEQUENTIAL)?);
                let expected = self.address(
                    self.place(PlaceKind::Temporary(seen, self.whole(expected)), ty, span),
                    ty,
                    span,
                );
                let operands = [pointer, expected, desired, order, order];
                let swapped = self.builtin(
                    Builtin::AtomicCompareExchange { is_weak: false },
                    &operands,
                    self.known.bool,
                    span,
                );
                Ok(if yields_old {
                    self.comma(swapped, self.load(self.place(PlaceKind::Local(seen), ty, span)))
                } else {
                    swapped
                })
            }
            Action::Fence { .. } | Action::IsLockFree => Err(Reported),
        }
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
        operands.push(self.order(arguments, SEQUENTIAL)?);
        let old = self.builtin(builtin, &operands, ty, span);
        Ok(result.map_or(old, |result| {
            self.convert(self.store(self.deref(result, span), old, span), self.known.void)
        }))
    }

    fn atomic_arithmetic(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        how: AtomicUpdate,
        yields_new: bool,
        pointer: Value<'t>,
        ty: Type<'t>,
    ) -> Checked<Value<'t>> {
        let (span, ptrdiff) = (arguments.call.span, self.known.ptrdiff);
        let mut operand = self.next(arguments)?;
        if ty.is_pointer() && operand.ty.is_pointer() {
            operand = self.convert(operand, ptrdiff);
        }
        operand =
            self.assign_to(operand, if ty.is_pointer() { ptrdiff } else { ty }, Purpose::Argument)?;
        if let Some(pointee) = ty.pointee().filter(|_| arguments.style == Style::C11) {
            let size = self.size_of(pointee, span)?;
            operand =
                self.binary(BinaryOperator::Multiply, operand, self.convert(size, ptrdiff), span);
        }
        let order = self.order(arguments, SEQUENTIAL)?;
        self.bind(operand, |sema, operand| {
            let old =
                sema.builtin(Builtin::AtomicUpdate(how), &[pointer, operand, order], ty, span);
            if yields_new {
                sema.bind(old, |sema, old| Ok(sema.updated(how, old, operand, span)))
            } else {
                Ok(old)
            }
        })
    }

    /// The value that an update left behind. Integers wrap, so they are recomputed unsigned.
    fn updated(
        &self,
        how: AtomicUpdate,
        old: Value<'t>,
        operand: Value<'t>,
        span: Span,
    ) -> Value<'t> {
        let ty =
            if old.ty.is_float() { old.ty } else { self.types.int_of_size(old.ty.size(), false) };
        let apply = |operator| {
            self.binary(operator, self.convert(old, ty), self.convert(operand, ty), span)
        };
        let keep_if = |how| self.select(self.compare(how, old, operand, span), old, operand, span);
        let new = match how {
            AtomicUpdate::Add => apply(BinaryOperator::Add),
            AtomicUpdate::Sub => apply(BinaryOperator::Subtract),
            AtomicUpdate::And => apply(BinaryOperator::BitAnd),
            AtomicUpdate::Or => apply(BinaryOperator::BitOr),
            AtomicUpdate::Xor => apply(BinaryOperator::BitXor),
            AtomicUpdate::Nand => {
                self.unary(UnaryOperator::Complement, apply(BinaryOperator::BitAnd), span)
            }
            AtomicUpdate::Min => keep_if(Comparison::Less),
            AtomicUpdate::Max => keep_if(Comparison::Greater),
            AtomicUpdate::Exchange => operand,
        };
        self.convert(new, old.ty)
    }
}
