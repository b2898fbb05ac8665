//! Atomic objects, and the atomic builtins.
//!
//! Values of any type and size take part as images: their bytes in a temporary, with any padding
//! zero. An image of a size that has instructions is loaded as one word, and any other goes to
//! libatomic by its address. The optimizer removes the temporaries.

use super::{
    Address, FunctionEmitter, Operand,
    arithmetic::{by_kind, instruction},
};
use crate::{
    llvm::{self, AtomicOp, IntPredicate, Ordering, Value},
    tree::{
        AtomicUpdate, BinaryOperator, Expr, ExprKind, Slot,
        memory_order::{ACQUIRE, ACQUIRE_RELEASE, CONSUME, RELAXED, RELEASE, SEQUENTIAL},
    },
    types::Type,
};

const WIDEST_WORD_BYTES: u64 = 16;

/// An object that is accessed atomically, whether or not its type says so.
#[derive(Clone, Copy)]
struct Atomic<'c, 't> {
    address: Address<'c, 't>,
    ty: Type<'t>,
}

/// What an operation does to memory, which decides the orders that fit it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Load,
    Store,
    Both,
}

/// The ordering for one of C11's orders. One that is unknown or unfit becomes the strongest.
fn ordering(order: &Expr, role: Role) -> Ordering {
    match (order.as_integer(), role) {
        (Some(RELAXED), _) => Ordering::Relaxed,
        (Some(CONSUME | ACQUIRE), Role::Load | Role::Both) => Ordering::Acquire,
        (Some(RELEASE), Role::Store | Role::Both) => Ordering::Release,
        (Some(ACQUIRE_RELEASE), Role::Both) => Ordering::AcquireRelease,
        _ => Ordering::Sequential,
    }
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn read_atomic(
        &mut self,
        ty: Type<'t>,
        address: Address<'c, 't>,
    ) -> Operand<'c, 't> {
        let image = self.load_image(Atomic { address, ty }, Ordering::Sequential);
        self.load(ty, image)
    }

    pub(super) fn write_atomic(
        &mut self,
        operand: Operand<'c, 't>,
        ty: Type<'t>,
        address: Address<'c, 't>,
    ) {
        let image = self.image_of(operand, ty);
        self.store_image(Atomic { address, ty }, image, Ordering::Sequential);
    }

    /// A compound assignment or an increment. Gives the old and the new value.
    pub(super) fn update_atomic(
        &mut self,
        ty: Type<'t>,
        address: Address<'c, 't>,
        old: Slot,
        new: &'t Expr<'t>,
    ) -> [Operand<'c, 't>; 2] {
        let object = Atomic { address, ty };
        if let ExprKind::Binary(operator, left, right) = new.kind
            && matches!(left.kind, ExprKind::Bound(slot) if slot == old)
            && ty.is_integer()
            && !ty.is_bit_precise()
            && let Some(op) = single_instruction(operator)
        {
            let operand = self.value(right);
            let before = self.modify(object, op, operand, Ordering::Sequential);
            return [
                before.into(),
                self.builder.binary(instruction(operator, ty), before, operand).into(),
            ];
        }
        let expected = self.load_image(object, Ordering::Relaxed);
        let (retry, done) = (self.new_block("retry"), self.new_block("updated"));
        self.enter(retry);
        let before = self.load(ty, expected);
        self.slots.insert(old, before);
        let after = self.evaluate(new, None);
        let desired = self.image_of(after, ty);
        let has_replaced =
            self.replace_image(object, [expected, desired], [Ordering::Sequential; 2], true);
        self.builder.branch_if(has_replaced, done, retry);
        self.close();
        self.enter(done);
        [before, after]
    }

    pub(super) fn atomic_load(&mut self, [pointer, order]: [&'t Expr<'t>; 2]) -> Operand<'c, 't> {
        let (object, order) = (self.atomic(pointer), self.order(order, Role::Load));
        let image = self.load_image(object, order);
        self.load(object.ty, image)
    }

    pub(super) fn atomic_store(&mut self, [pointer, value, order]: [&'t Expr<'t>; 3]) {
        let (object, operand) = (self.atomic(pointer), self.evaluate(value, None));
        let (image, order) = (self.image_of(operand, object.ty), self.order(order, Role::Store));
        self.store_image(object, image, order);
    }

    pub(super) fn atomic_update(
        &mut self,
        update: AtomicUpdate,
        [pointer, operand, order]: [&'t Expr<'t>; 3],
    ) -> Operand<'c, 't> {
        let (object, operand) = (self.atomic(pointer), self.evaluate(operand, None));
        let (ty, order) = (object.ty, self.order(order, Role::Both));
        let op = match update {
            AtomicUpdate::Exchange => {
                let new = self.image_of(operand, ty);
                let old = self.exchange_image(object, new, order);
                return self.load(ty, old);
            }
            AtomicUpdate::Add => by_kind(ty, AtomicOp::Add, AtomicOp::Add, AtomicOp::FAdd),
            AtomicUpdate::Sub => by_kind(ty, AtomicOp::Sub, AtomicOp::Sub, AtomicOp::FSub),
            AtomicUpdate::Min => by_kind(ty, AtomicOp::Min, AtomicOp::UMin, AtomicOp::FMin),
            AtomicUpdate::Max => by_kind(ty, AtomicOp::Max, AtomicOp::UMax, AtomicOp::FMax),
            AtomicUpdate::And => AtomicOp::And,
            AtomicUpdate::Or => AtomicOp::Or,
            AtomicUpdate::Xor => AtomicOp::Xor,
            AtomicUpdate::Nand => AtomicOp::Nand,
        };
        let mut operand = self.as_stored(operand.value(), ty);
        if operand.ty().is_pointer() {
            operand = self.builder.cast(llvm::CastOp::PtrToInt, operand, self.unit.size_type());
        }
        let old = self.modify(object, op, operand, order);
        let image = self.new_image(ty);
        self.store_raw(old, image);
        self.load(ty, image)
    }

    pub(super) fn atomic_compare_exchange(
        &mut self,
        operands: [&'t Expr<'t>; 5],
        is_weak: bool,
    ) -> Value<'c> {
        let [pointer, expected, desired, success, failure] = operands;
        let (object, expected) = (self.atomic(pointer), self.pointee(expected).untyped());
        let desired = self.evaluate(desired, None);
        let desired = self.image_of(desired, object.ty);
        let orders = [self.order(success, Role::Both), self.order(failure, Role::Load)];
        let found = self.image_of(Operand::Memory(expected), object.ty);
        let has_replaced = self.replace_image(object, [found, desired], orders, is_weak);

        // After a success, `expected` may already belong to another thread.
        let (failed, done) = (self.new_block("mismatch"), self.new_block("exchanged"));
        self.builder.branch_if(has_replaced, done, failed);
        self.close();
        self.enter(failed);
        self.store(Operand::Memory(found), object.ty, expected);
        self.enter(done);
        has_replaced
    }

    pub(super) fn fence(&mut self, order: &'t Expr<'t>, is_signal_only: bool) {
        match self.order(order, Role::Both) {
            Ordering::Relaxed => {}
            order => self.builder.fence(order, is_signal_only),
        }
    }

    fn atomic(&mut self, pointer: &'t Expr<'t>) -> Atomic<'c, 't> {
        Atomic { address: self.pointee(pointer), ty: pointer.ty.pointee().unwrap_or(pointer.ty) }
    }

    fn order(&mut self, order: &'t Expr<'t>, role: Role) -> Ordering {
        self.discard(order);
        ordering(order, role)
    }

    /// The type in which instructions access an object, if they can.
    fn word(&self, ty: Type<'t>) -> Option<llvm::Type<'c>> {
        let fits = ty.size().is_power_of_two() && ty.size() <= WIDEST_WORD_BYTES;
        fits.then(|| {
            if ty.is_pointer() { self.context.pointer() } else { self.unit.bytes_type(ty.size()) }
        })
    }

    fn new_image(&mut self, ty: Type<'t>) -> Address<'c, 't> {
        self.scratch(
            self.word(ty).unwrap_or_else(|| self.unit.padding(ty.size())),
            ty.natural_align(),
        )
    }

    fn image_of(&mut self, operand: Operand<'c, 't>, ty: Type<'t>) -> Address<'c, 't> {
        let image = self.new_image(ty);
        if !ty.is_integer() && !ty.is_pointer() {
            self.clear(image, ty.size());
        }
        self.store(operand, ty, image);
        image
    }

    fn load_image(&mut self, object: Atomic<'c, 't>, order: Ordering) -> Address<'c, 't> {
        let image = self.new_image(object.ty);
        match self.word(object.ty) {
            Some(word) => self.store_raw(self.load_raw(word, object.address).atomic(order), image),
            None => self.call_libatomic("__atomic_load", object, &[image], 1),
        };
        image
    }

    fn store_image(&self, object: Atomic<'c, 't>, image: Address<'c, 't>, order: Ordering) {
        match self.word(object.ty) {
            Some(word) => self.store_raw(self.load_raw(word, image), object.address).atomic(order),
            None => self.call_libatomic("__atomic_store", object, &[image], 1),
        };
    }

    fn exchange_image(
        &mut self,
        object: Atomic<'c, 't>,
        new: Address<'c, 't>,
        order: Ordering,
    ) -> Address<'c, 't> {
        let old = self.new_image(object.ty);
        match self.word(object.ty) {
            Some(word) => self.store_raw(
                self.modify(object, AtomicOp::Exchange, self.load_raw(word, new), order),
                old,
            ),
            None => self.call_libatomic("__atomic_exchange", object, &[new, old], 1),
        };
        old
    }

    /// Compares and exchanges. The first image is what is expected, and becomes what was found.
    fn replace_image(
        &self,
        object: Atomic<'c, 't>,
        images: [Address<'c, 't>; 2],
        orders: [Ordering; 2],
        is_weak: bool,
    ) -> Value<'c> {
        let (builder, address) = (self.builder, object.address);
        let Some(word) = self.word(object.ty) else {
            let flag = self.call_libatomic("__atomic_compare_exchange", object, &images, 2);
            return builder.compare(IntPredicate::Ne, flag, flag.ty().zero());
        };
        let [expected, desired] = images.map(|image| self.load_raw(word, image));
        let outcome = builder.compare_exchange(address.pointer, expected, desired, orders, is_weak);
        let [found, has_replaced] =
            self.parts(outcome.set_alignment(address.align).volatile(address.is_volatile));
        self.store_raw(found, images[0]);
        has_replaced
    }

    fn modify(
        &self,
        object: Atomic<'c, 't>,
        op: AtomicOp,
        operand: Value<'c>,
        order: Ordering,
    ) -> Value<'c> {
        let Address { pointer, align, is_volatile, .. } = object.address;
        self.builder
            .atomic_update(op, pointer, operand, order)
            .set_alignment(align)
            .volatile(is_volatile)
    }

    /// Always asks for the strongest order. The routine with two orders returns a `_Bool`, and the
    /// others nothing.
    fn call_libatomic(
        &self,
        name: &str,
        object: Atomic<'c, 't>,
        images: &[Address<'c, 't>],
        orders: usize,
    ) -> Value<'c> {
        let mut arguments = vec![self.size(object.ty.size()), object.address.pointer];
        arguments.extend(images.iter().map(|image| image.pointer));
        arguments.extend(std::iter::repeat_n(self.context.const_i32(SEQUENTIAL), orders));
        let result = if orders == 2 { self.context.int(8) } else { self.context.void() };
        let ty = result.function(&arguments.iter().map(|it| it.ty()).collect::<Vec<_>>(), false);
        self.builder.call_indirect(ty, self.unit.runtime_function(name, ty), &arguments)
    }
}

fn single_instruction(operator: BinaryOperator) -> Option<AtomicOp> {
    match operator {
        BinaryOperator::Add => Some(AtomicOp::Add),
        BinaryOperator::Subtract => Some(AtomicOp::Sub),
        BinaryOperator::BitAnd => Some(AtomicOp::And),
        BinaryOperator::BitOr => Some(AtomicOp::Or),
        BinaryOperator::BitXor => Some(AtomicOp::Xor),
        _ => None,
    }
}
