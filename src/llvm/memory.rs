//! Instructions that reserve, address, read and write memory. Alignments are in bytes.

use inkwell::llvm_sys::{
    LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMGEPFlagInBounds, LLVMGEPFlagNUW, core::*,
    prelude::*,
};

use super::{Builder, Type, UNNAMED, Value, call};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

impl Ordering {
    fn raw(self) -> LLVMAtomicOrdering {
        use LLVMAtomicOrdering::*;
        match self {
            Self::Relaxed => LLVMAtomicOrderingMonotonic,
            Self::Acquire => LLVMAtomicOrderingAcquire,
            Self::Release => LLVMAtomicOrderingRelease,
            Self::AcquireRelease => LLVMAtomicOrderingAcquireRelease,
            Self::Sequential => LLVMAtomicOrderingSequentiallyConsistent,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOp {
    Exchange,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
    FAdd,
    FSub,
    FMax,
    FMin,
}

impl AtomicOp {
    fn raw(self) -> LLVMAtomicRMWBinOp {
        use LLVMAtomicRMWBinOp::*;
        match self {
            Self::Exchange => LLVMAtomicRMWBinOpXchg,
            Self::Add => LLVMAtomicRMWBinOpAdd,
            Self::Sub => LLVMAtomicRMWBinOpSub,
            Self::And => LLVMAtomicRMWBinOpAnd,
            Self::Nand => LLVMAtomicRMWBinOpNand,
            Self::Or => LLVMAtomicRMWBinOpOr,
            Self::Xor => LLVMAtomicRMWBinOpXor,
            Self::Max => LLVMAtomicRMWBinOpMax,
            Self::Min => LLVMAtomicRMWBinOpMin,
            Self::UMax => LLVMAtomicRMWBinOpUMax,
            Self::UMin => LLVMAtomicRMWBinOpUMin,
            Self::FAdd => LLVMAtomicRMWBinOpFAdd,
            Self::FSub => LLVMAtomicRMWBinOpFSub,
            Self::FMax => LLVMAtomicRMWBinOpFMax,
            Self::FMin => LLVMAtomicRMWBinOpFMin,
        }
    }
}

/// An address and its alignment.
type Aligned<'c> = (Value<'c>, u64);

/// Makes an atomic operation synchronize with other threads, not just with signal handlers.
const ALL_THREADS: LLVMBool = 0;

impl<'c> Builder<'c> {
    /// A stack slot for the whole of the current function, at the start of its entry block.
    pub fn entry_alloca(&self, ty: Type<'c>, alignment: u64) -> Value<'c> {
        let (builder, entry) = (Self::new(self.context()), self.function().entry());
        match entry.first() {
            Some(first) => builder.position_before(first),
            None => builder.position_at_end(entry),
        }
        builder.set_location(None);
        builder.alloca(ty, None, alignment)
    }

    /// Reserves one `ty`, or `length` of them, at the current position.
    pub fn alloca(&self, ty: Type<'c>, length: Option<Value<'c>>, alignment: u64) -> Value<'c> {
        let slot = Value::wrap(call!(LLVMBuildArrayAlloca(self, ty, length, UNNAMED)));
        slot.set_alignment(alignment)
    }

    pub fn load(&self, ty: Type<'c>, address: Value<'c>, alignment: u64) -> Value<'c> {
        Value::wrap(call!(LLVMBuildLoad2(self, ty, address, UNNAMED))).set_alignment(alignment)
    }

    pub fn store(&self, value: Value<'c>, address: Value<'c>, alignment: u64) -> Value<'c> {
        Value::wrap(call!(LLVMBuildStore(self, value, address))).set_alignment(alignment)
    }

    /// `getelementptr inbounds`.
    pub fn gep(&self, element: Type<'c>, base: Value<'c>, indices: &[Value<'c>]) -> Value<'c> {
        self.flagged_gep(element, base, indices, LLVMGEPFlagInBounds)
    }

    /// `getelementptr inbounds nuw`, for indices that are never negative.
    pub fn forward_gep(
        &self,
        element: Type<'c>,
        base: Value<'c>,
        indices: &[Value<'c>],
    ) -> Value<'c> {
        self.flagged_gep(element, base, indices, LLVMGEPFlagInBounds | LLVMGEPFlagNUW)
    }

    /// A `getelementptr` that may leave its object.
    pub fn wrapping_gep(
        &self,
        element: Type<'c>,
        base: Value<'c>,
        indices: &[Value<'c>],
    ) -> Value<'c> {
        self.flagged_gep(element, base, indices, 0)
    }

    fn flagged_gep(
        &self,
        ty: Type<'c>,
        base: Value<'c>,
        indices: &[Value<'c>],
        flags: u32,
    ) -> Value<'c> {
        Value::wrap(call!(LLVMBuildGEPWithNoWrapFlags(self, ty, base, [indices], UNNAMED, flags)))
    }

    pub fn memcpy(
        &self,
        (to, to_align): Aligned<'c>,
        (from, from_align): Aligned<'c>,
        bytes: Value<'c>,
    ) -> Value<'c> {
        Value::wrap(call!(LLVMBuildMemCpy(
            self,
            to,
            to_align as u32,
            from,
            from_align as u32,
            bytes
        )))
    }

    pub fn memmove(
        &self,
        (to, to_align): Aligned<'c>,
        (from, from_align): Aligned<'c>,
        bytes: Value<'c>,
    ) -> Value<'c> {
        Value::wrap(call!(LLVMBuildMemMove(
            self,
            to,
            to_align as u32,
            from,
            from_align as u32,
            bytes
        )))
    }

    pub fn memset(
        &self,
        (to, to_align): Aligned<'c>,
        byte: Value<'c>,
        bytes: Value<'c>,
    ) -> Value<'c> {
        Value::wrap(call!(LLVMBuildMemSet(self, to, byte, bytes, to_align as u32)))
    }

    /// Updates memory atomically, and gives the old value.
    pub fn atomic_update(
        &self,
        op: AtomicOp,
        address: Value<'c>,
        operand: Value<'c>,
        ordering: Ordering,
    ) -> Value<'c> {
        let op = op.raw();
        Value::wrap(call!(LLVMBuildAtomicRMW(
            self,
            op,
            address,
            operand,
            ordering.raw(),
            ALL_THREADS
        )))
    }

    /// Gives the old value and whether it was replaced. `orderings` are for success and failure.
    pub fn compare_exchange(
        &self,
        address: Value<'c>,
        expected: Value<'c>,
        desired: Value<'c>,
        orderings: [Ordering; 2],
        weak: bool,
    ) -> Value<'c> {
        let [success, failure] = orderings.map(Ordering::raw);
        let exchange = call!(LLVMBuildAtomicCmpXchg(
            self,
            address,
            expected,
            desired,
            success,
            failure,
            ALL_THREADS
        ));
        // SAFETY: this is a `cmpxchg`.
        unsafe { LLVMSetWeak(exchange, weak.into()) };
        Value::wrap(exchange)
    }

    pub fn fence(&self, ordering: Ordering, single_thread: bool) {
        call!(LLVMBuildFence(self, ordering.raw(), single_thread, UNNAMED));
    }
}

impl Value<'_> {
    fn is_access(self) -> bool {
        [LLVMIsALoadInst, LLVMIsAStoreInst, LLVMIsAAtomicRMWInst, LLVMIsAAtomicCmpXchgInst]
            .into_iter()
            .any(|test| self.is(test))
    }

    fn has_alignment(self) -> bool {
        self.is_access() || self.is(LLVMIsAAllocaInst) || self.is(LLVMIsAGlobalObject)
    }

    /// The stated alignment of an access, an `alloca` or a global.
    pub fn alignment(self) -> Option<u64> {
        // SAFETY: this value has an alignment.
        let bytes = self.has_alignment().then(|| unsafe { LLVMGetAlignment(self.0) })?;
        (bytes != 0).then_some(bytes.into())
    }

    pub fn set_alignment(self, bytes: u64) -> Self {
        assert!(self.has_alignment() && bytes.is_power_of_two());
        // SAFETY: this value has an alignment, and the new one is a power of two.
        unsafe { LLVMSetAlignment(self.0, bytes as u32) };
        self
    }

    pub fn is_volatile(self) -> bool {
        // SAFETY: this is an access.
        self.is_access() && unsafe { LLVMGetVolatile(self.0) != 0 }
    }

    /// Makes this access, `memcpy`, `memmove` or `memset` volatile, if `volatile` is set.
    pub fn volatile(self, volatile: bool) -> Self {
        const VOLATILE_ARGUMENT: u32 = 3;
        if volatile && self.is(LLVMIsAMemIntrinsic) {
            self.set_operand(VOLATILE_ARGUMENT, self.operand(VOLATILE_ARGUMENT).ty().all_ones());
        } else if volatile {
            assert!(self.is_access());
            // SAFETY: this is an access.
            unsafe { LLVMSetVolatile(self.0, 1) }
        }
        self
    }

    pub fn is_atomic(self) -> bool {
        // SAFETY: this is an instruction.
        self.is_instruction() && unsafe { LLVMIsAtomic(self.0) != 0 }
    }

    /// Makes this load or store atomic.
    pub fn atomic(self, ordering: Ordering) -> Self {
        assert!(self.is_access());
        // SAFETY: this is an access.
        unsafe { LLVMSetOrdering(self.0, ordering.raw()) };
        self
    }
}
