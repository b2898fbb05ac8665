//! Where `va_arg` finds an argument.

use smallvec::{SmallVec, smallvec};

use super::{Passing, Type, Walk, aarch64, composite, is_composite, passed_type, x86_64};
use crate::target::{Convention, Target};

pub struct Fetch {
    pub list: &'static List,
    /// What was passed is the argument's address, and the other fields describe that pointer.
    pub is_reference: bool,
    /// The registers that it takes if enough are left. With none, it is always on the stack.
    pub registers: SmallVec<[SavedRegister; 4]>,
    pub stack_size: u64,
    pub stack_align: u64,
}

/// The bytes of an argument that one register brought.
#[derive(Clone, Copy)]
pub struct SavedRegister {
    pub bank: Bank,
    pub offset: u64,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    General,
    Vector,
}

/// How a `va_list` keeps track of the arguments. A field is given by its byte offset.
pub struct List {
    /// The field with the pointer to the next argument on the stack.
    pub stack: u64,
    areas: [SaveArea; 2],
    /// Whether an argument that does not fit uses up its bank for the later ones too.
    pub is_greedy: bool,
    /// Whether an argument that is aligned to two registers starts at an even one.
    pub aligns_registers: bool,
}

/// One bank of saved registers.
#[derive(Clone, Copy)]
pub struct SaveArea {
    /// The field with the pointer that `cursor` counts from.
    pub base: u64,
    /// The `int` field with the offset of the next register.
    pub cursor: u64,
    /// The value of the cursor once all the registers are taken.
    pub limit: i32,
    pub register_bytes: u64,
}

impl List {
    pub fn area(&self, bank: Bank) -> SaveArea {
        self.areas[bank as usize]
    }
}

/// Arm's other conventions have only the first field.
const AAPCS64: List = List {
    stack: 0,
    areas: [
        SaveArea { base: 8, cursor: 24, limit: 0, register_bytes: 8 },
        SaveArea { base: 16, cursor: 28, limit: 0, register_bytes: 16 },
    ],
    is_greedy: true,
    aligns_registers: true,
};

const SYSTEM_V: List = List {
    stack: 8,
    areas: [
        SaveArea { base: 16, cursor: 0, limit: 48, register_bytes: 8 },
        SaveArea { base: 16, cursor: 4, limit: 176, register_bytes: 16 },
    ],
    is_greedy: false,
    aligns_registers: false,
};

pub fn fetch(target: Target, ty: Type) -> Fetch {
    let (ty, word, convention) =
        (passed_type(ty), target.abi().pointer_bytes, target.abi().convention);
    let passing = Walk::new(target, true).argument(ty, false);
    let is_reference = passing == Passing::Reference;
    let (size, align) = match (&passing, convention) {
        (Passing::Ignored, _) => (0, word),
        (Passing::Reference, _) => (word, word),
        // LLVM's callers pack these, although clang's `va_arg` looks for them aligned.
        (_, Convention::DarwinPcs)
            if is_composite(ty) && composite::homogeneous(ty, 2).is_some() =>
        {
            (ty.size(), word)
        }
        (_, Convention::SystemV | Convention::DarwinPcs) => (ty.size(), ty.natural_align()),
        _ => (ty.size(), composite::member_align(ty).min(2 * word)),
    };
    let (list, registers) = match convention {
        Convention::Aapcs64 => (&AAPCS64, aarch64::registers(ty, &passing, size)),
        Convention::SystemV if is_reference => {
            (&SYSTEM_V, smallvec![SavedRegister { bank: Bank::General, offset: 0, bytes: word }])
        }
        Convention::SystemV => (&SYSTEM_V, x86_64::registers(ty)),
        Convention::DarwinPcs | Convention::Aapcs | Convention::AapcsVfp => {
            (&AAPCS64, SmallVec::new())
        }
    };
    let (stack_size, stack_align) = (size.next_multiple_of(word), align.max(word));
    Fetch { list, is_reference, registers, stack_size, stack_align }
}
