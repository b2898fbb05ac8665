//! Whether two pieces of memory may overlap, and what an instruction may write.

use crate::{
    llvm::{Module, Opcode, Slot, Value},
    matrix::kernel::Access,
};

/// How many `getelementptr`s to look through on the way to an object.
const DEEPEST_ADDRESS: usize = 16;

/// Some bytes of the object that `base` points into.
#[derive(Clone, Copy, Debug)]
pub struct Region<'c> {
    base: Value<'c>,
    /// The first byte and the one past the last, from `base`, where both are known.
    bytes: Option<(i64, i64)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Write<'c> {
    To(Region<'c>),
    Anywhere,
}

impl<'c> Region<'c> {
    fn new(module: &Module<'c>, address: Value<'c>, size: Option<u64>) -> Self {
        let (mut base, mut start) = (address, Some(0_i64));
        for _ in 0..DEEPEST_ADDRESS {
            if base.opcode() != Some(Opcode::Gep) {
                break;
            }
            start = start.and_then(|start| start.checked_add(constant_offset(module, base)?));
            base = base.operand(0);
        }
        let end = start.zip(size).and_then(|(start, size)| start.checked_add_unsigned(size));
        Self { base, bytes: start.zip(end) }
    }

    /// The memory that `access` reads `matrix` from, or writes it to.
    pub fn of(module: &Module<'c>, access: Access<'c>, matrix: Value<'c>) -> Self {
        let elements = match access.strided {
            None => Some(u64::from(matrix.ty().lanes())),
            Some((shape, stride)) => (stride.as_unsigned())
                .and_then(|stride| stride.checked_mul(u64::from(shape.columns - 1)))
                .and_then(|last_column| last_column.checked_add(shape.rows.into())),
        };
        let size =
            elements.and_then(|count| count.checked_mul(module.size_of(matrix.ty().scalar())));
        Self::new(module, access.address, size)
    }

    pub fn may_overlap(self, other: Self) -> bool {
        if self.base == other.base {
            return self.bytes.zip(other.bytes).is_none_or(|(a, b)| a.0 < b.1 && b.0 < a.1);
        }
        let excludes = |one: Value, other: Value| {
            is_object(one) && is_object(other)
                || is_private(one)
                    && (other.is_argument()
                        || other.opcode() == Some(Opcode::Load) && !may_escape(one))
        };
        !excludes(self.base, other.base) && !excludes(other.base, self.base)
    }
}

impl<'c> Write<'c> {
    /// What `instruction` may write, if anything. The end of a lifetime counts as a write.
    pub fn of(module: &Module<'c>, instruction: Value<'c>) -> Option<Self> {
        let to = |index, size| Self::To(Region::new(module, instruction.operand(index), size));
        match instruction.opcode()? {
            Opcode::Load | Opcode::Store if instruction.is_atomic() => Some(Self::Anywhere),
            Opcode::Store => Some(to(1, Some(module.size_of(instruction.operand(0).ty())))),
            Opcode::Call => match instruction.intrinsic_name() {
                Some("llvm.lifetime.start" | "llvm.lifetime.end") => Some(to(0, None)),
                Some("llvm.memcpy" | "llvm.memmove" | "llvm.memset") => {
                    Some(to(0, instruction.operand(2).as_unsigned()))
                }
                Some("llvm.assume" | "llvm.experimental.noalias.scope.decl") => None,
                _ => call_may_write(instruction).then_some(Self::Anywhere),
            },
            Opcode::Other => Some(Self::Anywhere),
            _ => None,
        }
    }

    pub fn may_change(self, region: Region<'c>) -> bool {
        let is_constant = (region.base.as_global())
            .is_some_and(|global| global.is_variable() && global.is_read_only());
        match self {
            Self::To(written) => written.may_overlap(region),
            Self::Anywhere => !is_constant,
        }
    }
}

fn call_may_write(call: Value) -> bool {
    // The `memory` attribute has two bits for each kind of location: read, then write.
    const WRITES: u64 = 0xAAAA_AAAA;
    let of_callee = || call.callee()?.int_attribute(Slot::Function, "memory");
    let effects = call.call_attribute(Slot::Function, "memory").or_else(of_callee);
    effects.is_none_or(|effects| effects & WRITES != 0)
}

/// Whether no other argument can point to this object.
fn is_private(base: Value) -> bool {
    base.opcode() == Some(Opcode::Alloca)
        || base.as_parameter().is_some_and(|(function, slot)| {
            function.has_attribute(slot, "noalias") || function.has_attribute(slot, "byval")
        })
}

/// Whether this address, or one that is derived from it, may have been stored somewhere.
fn may_escape(address: Value) -> bool {
    /// An address with more uses is taken to escape, which keeps the analysis linear.
    const MOST_USES: usize = 64;
    let (mut pending, mut uses) = (vec![address], 0);
    while let Some(address) = pending.pop() {
        for user in address.users() {
            uses += 1;
            match user.opcode() {
                _ if uses > MOST_USES => return true,
                Some(Opcode::Gep) => pending.push(user),
                Some(Opcode::Load) => {}
                Some(Opcode::Store) if user.operand(0) != address => {}
                _ if user.intrinsic_name().is_some_and(|name| {
                    name.starts_with("llvm.matrix.") || name.starts_with("llvm.lifetime.")
                }) => {}
                _ => return true,
            }
        }
    }
    false
}

/// Whether this is an object of its own, apart from every other such.
fn is_object(base: Value) -> bool {
    is_private(base) || base.as_global().is_some_and(|global| global.is_variable())
}

fn constant_offset<'c>(module: &Module<'c>, address: Value<'c>) -> Option<i64> {
    let mut ty = address.element_type()?;
    let scaled = |index: i64, ty| index.checked_mul(module.size_of(ty).try_into().ok()?);
    let mut indices = address.operands().skip(1).map(Value::as_int);
    let mut offset = scaled(indices.next()??, ty)?;
    for index in indices {
        let step = if let Some((element, _)) = ty.as_array() {
            ty = element;
            scaled(index?, ty)?
        } else {
            let structure = ty;
            ty = structure.fields().nth(index?.try_into().ok()?)?;
            module.offset_of(structure, index?.try_into().ok()?).try_into().ok()?
        };
        offset = offset.checked_add(step)?;
    }
    Some(offset)
}
