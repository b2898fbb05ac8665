//! Calling conventions: a signature becomes one [`Plan`], which caller and callee both follow.
//!
//! LLVM's back ends assign registers and stack slots to IR arguments, but know nothing of C's
//! structs. A plan says which IR arguments make them do what the ABI asks. Where the ABIs are
//! silent (matrices, odd vectors, empty records), it says what clang 22 does.

mod aarch64;
mod arm;
mod composite;
mod x86_64;

use smallvec::{SmallVec, smallvec};

use crate::{
    target::{Arch, FloatFormat, Target},
    types::{MatrixType, Signature, Type, TypeKind},
};

pub struct Plan<'t> {
    pub result: Transfer<'t>,
    pub arguments: Vec<Transfer<'t>>,
    /// How many of the arguments precede the `...`, if the call is variadic.
    pub named: Option<usize>,
}

#[derive(Clone)]
pub struct Transfer<'t> {
    /// For a transparent union, the type of its first member.
    pub ty: Type<'t>,
    pub passing: Passing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// There is nothing to pass.
    Ignored,
    /// As the one IR value that the type has in expressions.
    Direct,
    /// The same, widened to 32 bits as its signedness says.
    Extended,
    /// The object's bytes, read as other types. A piece may reach past the object's end.
    Pieces(SmallVec<[Piece; 2]>),
    /// As the address of memory that the caller provides.
    Reference,
    /// As a copy among the arguments on the stack.
    Stack { align: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: u64,
    pub unit: Unit,
    /// An array of this many units, which take consecutive registers.
    pub repeat: Option<u64>,
    /// The alignment on the stack, where that is not the unit's own.
    pub stack_align: Option<u64>,
}

/// What one register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Int { bytes: u64 },
    Pointer,
    Float(FloatFormat),
    IntVector { lane_bytes: u64, lanes: u32 },
    FloatVector { format: FloatFormat, lanes: u32 },
}

/// Where `va_arg` finds an argument.
pub struct Fetch {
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

/// Plans a call with arguments of these types. For a definition, they are the parameters'.
pub fn plan<'t>(target: Target, signature: &Signature<'t>, arguments: &[Type<'t>]) -> Plan<'t> {
    let named = if signature.has_prototype {
        signature.is_variadic.then_some(signature.parameters.len())
    } else {
        // The callee may turn out to be variadic, and would then read the count in `%al`.
        (target.arch == Arch::X86_64).then_some(arguments.len())
    };
    let mut convention = Convention::new(target, signature.is_variadic);
    let result = signature.result.unqualified();
    let result = Transfer { ty: result, passing: convention.result(result) };
    let arguments = arguments.iter().enumerate().map(|(index, &ty)| {
        let ty = passed_type(ty);
        Transfer { ty, passing: convention.argument(ty, named.is_none_or(|named| index < named)) }
    });
    Plan { result, arguments: arguments.collect(), named }
}

pub fn fetch(target: Target, ty: Type) -> Fetch {
    let ty = passed_type(ty);
    let passing = Convention::new(target, true).argument(ty, false);
    let word = target.arch.pointer_bytes();
    let is_reference = passing == Passing::Reference;
    let (size, align) = match passing {
        Passing::Ignored => (0, word),
        Passing::Reference => (word, word),
        _ if target.arch == Arch::X86_64 => (ty.size(), ty.natural_align()),
        _ => (ty.size(), composite::member_align(ty).min(2 * word)),
    };
    let registers = match target.arch {
        Arch::Aarch64 => aarch64::registers(ty, &passing, size),
        Arch::Arm => SmallVec::new(),
        Arch::X86_64 => x86_64::registers(ty),
    };
    let (stack_size, stack_align) = (size.next_multiple_of(word), align.max(word));
    Fetch { is_reference, registers, stack_size, stack_align }
}

enum Convention {
    Aarch64,
    Arm(arm::Convention),
    X86_64(x86_64::Convention),
}

impl Convention {
    fn new(target: Target, is_variadic: bool) -> Self {
        match target.arch {
            Arch::Aarch64 => Self::Aarch64,
            Arch::Arm => Self::Arm(arm::Convention::new(target, is_variadic)),
            Arch::X86_64 => Self::X86_64(x86_64::Convention::new(target)),
        }
    }

    fn result(&mut self, ty: Type) -> Passing {
        match self {
            _ if ty.is_void() => Passing::Ignored,
            _ if ty.as_matrix().is_some() => matrix(ty),
            _ if ty.is_sizeless() => Passing::Direct,
            Self::Aarch64 => aarch64::result(ty),
            Self::Arm(convention) => convention.result(ty),
            Self::X86_64(convention) => convention.result(ty),
        }
    }

    fn argument(&mut self, ty: Type, is_named: bool) -> Passing {
        match self {
            // clang has no variadic matrices. Here they go as a struct that holds one would.
            _ if is_named && ty.as_matrix().is_some() => matrix(ty),
            _ if ty.is_sizeless() => {
                if is_named {
                    Passing::Direct
                } else {
                    Passing::Reference
                }
            }
            Self::Aarch64 => aarch64::argument(ty),
            Self::Arm(convention) => convention.argument(ty),
            Self::X86_64(convention) => convention.argument(ty, is_named),
        }
    }
}

fn matrix(ty: Type) -> Passing {
    let is_small = ty.as_matrix().is_some_and(MatrixType::is_passed_directly);
    if is_small { Passing::Direct } else { Passing::Reference }
}

fn passed_type(ty: Type) -> Type {
    let transparent = ty.as_record().filter(|record| record.is_transparent.get());
    transparent.and_then(|union| union.fields().first()).map_or(ty, |first| first.ty).unqualified()
}

fn is_composite(ty: Type) -> bool {
    use TypeKind::{Array, Complex, Matrix, Record};
    matches!(ty.kind(), Record(_) | Array(..) | Complex(_) | Matrix(_))
}

/// How AArch32 and x86-64 pass a scalar.
fn promoted(ty: Type) -> Passing {
    if ty.is_integer() && ty.size() < 4 { Passing::Extended } else { Passing::Direct }
}

impl Unit {
    /// A whole vector register's worth of `bytes`, when the lanes do not matter.
    fn words(bytes: u64) -> Self {
        Self::IntVector { lane_bytes: 4, lanes: bytes as u32 / 4 }
    }

    /// The unit for a float, or for a vector with any padding lanes.
    fn of(ty: Type) -> Self {
        let lanes = ty.as_vector().map(|vector| vector.lanes.next_power_of_two());
        match (ty.element().as_float(), lanes) {
            (Some(float), None) => Self::Float(float.format),
            (Some(float), Some(lanes)) => Self::FloatVector { format: float.format, lanes },
            (None, _) => {
                Self::IntVector { lane_bytes: ty.element().size(), lanes: lanes.unwrap_or(1) }
            }
        }
    }

    fn at(self, offset: u64) -> Piece {
        Piece { offset, unit: self, repeat: None, stack_align: None }
    }

    fn alone(self) -> Passing {
        Passing::Pieces(smallvec![self.at(0)])
    }

    fn repeated(self, count: u64, stack_align: Option<u64>) -> Passing {
        Passing::Pieces(smallvec![Piece {
            offset: 0,
            unit: self,
            repeat: Some(count),
            stack_align
        }])
    }
}
