//! Calling conventions: a signature becomes one [`Plan`], which caller and callee both follow.
//!
//! LLVM's back ends assign registers and stack slots to IR arguments, but know nothing of C's
//! structs. A plan says which IR arguments make them do what the ABI asks. Where the ABIs are
//! silent (matrices, odd vectors, empty records), it says what clang 22 does.

mod aarch64;
mod arm;
mod composite;
mod darwin;
mod scalable;
mod variadic;
mod x86_64;

use smallvec::{SmallVec, smallvec};
pub use variadic::{Bank, Fetch, SaveArea, SavedRegister, fetch};

use crate::{
    target::{Convention, FloatFormat, Target},
    types::{Protocol, Signature, Type, TypeKind},
};

pub struct Plan<'t> {
    pub result: Transfer<'t>,
    pub arguments: Vec<Transfer<'t>>,
    /// How many of the arguments precede the `...`, if the call is variadic.
    pub named: Option<usize>,
    pub protocol: Protocol,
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
    Int {
        bytes: u64,
    },
    Pointer,
    Float(FloatFormat),
    IntVector {
        lane_bytes: u64,
        lanes: u32,
    },
    FloatVector {
        format: FloatFormat,
        lanes: u32,
    },
    /// Of integers, unless it has a format.
    Scalable {
        lane_bytes: u64,
        format: Option<FloatFormat>,
    },
    Predicate,
}

/// Plans a call with arguments of these types. For a definition, they are the parameters'.
pub fn plan<'t>(target: Target, signature: &Signature<'t>, arguments: &[Type<'t>]) -> Plan<'t> {
    let named = if signature.has_prototype {
        signature.is_variadic.then_some(signature.parameters.len())
    } else {
        // The callee may turn out to be variadic, and would then read the count in `%al`.
        (target.abi().convention == Convention::SystemV).then_some(arguments.len())
    };
    let mut convention = Walk::new(target, signature.is_variadic);
    let result = signature.result.unqualified();
    let of_matrix = |ty: Type| {
        let is_direct = signature.protocol.passes_directly(ty.as_matrix()?);
        Some(if is_direct { Passing::Direct } else { Passing::Reference })
    };
    let passing = of_matrix(result).unwrap_or_else(|| convention.result(result));
    let result = Transfer { ty: result, passing };
    let arguments = arguments.iter().enumerate().map(|(index, &ty)| {
        let (ty, is_named) = (passed_type(ty), named.is_none_or(|named| index < named));
        // clang has no variadic matrices. Here they go as a struct that holds one would.
        let own = of_matrix(ty).filter(|_| is_named);
        Transfer { ty, passing: own.unwrap_or_else(|| convention.argument(ty, is_named)) }
    });
    let mut plan =
        Plan { result, arguments: arguments.collect(), named, protocol: signature.protocol };
    if target.abi().convention == Convention::SystemV {
        plan.arguments.iter_mut().chain([&mut plan.result]).for_each(x86_64::pass_bfloat_as_half);
    }
    plan
}

/// A convention, with the registers that the arguments so far have taken.
enum Walk {
    Aarch64(scalable::Registers),
    Darwin(scalable::Registers),
    Arm(arm::Convention),
    X86_64(x86_64::Convention),
}

impl Walk {
    fn new(target: Target, is_variadic: bool) -> Self {
        match target.abi().convention {
            Convention::Aapcs64 => Self::Aarch64(Default::default()),
            Convention::DarwinPcs => Self::Darwin(Default::default()),
            Convention::Aapcs | Convention::AapcsVfp => {
                Self::Arm(arm::Convention::new(target, is_variadic))
            }
            Convention::SystemV => Self::X86_64(x86_64::Convention::new(target)),
        }
    }

    fn result(&mut self, ty: Type) -> Passing {
        match self {
            _ if ty.is_void() => Passing::Ignored,
            _ if is_emulated(ty) => Passing::Direct,
            _ if let Some(passing) = scalable::result(ty) => passing,
            Self::Aarch64(_) => aarch64::result(ty),
            Self::Darwin(_) => darwin::result(ty),
            Self::Arm(convention) => convention.result(ty),
            Self::X86_64(convention) => convention.result(ty),
        }
    }

    fn argument(&mut self, ty: Type, is_named: bool) -> Passing {
        match self {
            _ if is_emulated(ty) && is_named => Passing::Direct,
            _ if is_emulated(ty) => Passing::Reference,
            Self::Aarch64(taken) => taken.argument(ty, is_named, aarch64::argument),
            Self::Darwin(taken) => taken.argument(ty, is_named, darwin::argument),
            Self::Arm(convention) => convention.argument(ty, is_named),
            Self::X86_64(convention) => convention.argument(ty, is_named),
        }
    }
}

/// No ABI covers emulated scalable vectors, so they go as LLVM passes fixed ones.
fn is_emulated(ty: Type) -> bool {
    ty.as_scalable().is_some_and(|it| it.emulated_granules.is_some())
}

fn passed_type(ty: Type) -> Type {
    let transparent = ty.as_record().filter(|record| record.is_transparent.get());
    transparent.and_then(|union| union.fields().first()).map_or(ty, |first| first.ty).unqualified()
}

fn is_composite(ty: Type) -> bool {
    use TypeKind::{Array, Complex, Matrix, Record};
    matches!(ty.kind(), Record(_) | Array(..) | Complex(_) | Matrix(_))
}

/// On AArch32 and x86-64, a `_BitInt` of more than 64 bits also travels as a struct would.
fn travels_as_struct(ty: Type) -> bool {
    is_composite(ty) || ty.is_bit_precise() && ty.size() > 8
}

/// How all but AAPCS64 pass a scalar.
fn promoted(ty: Type) -> Passing {
    if ty.as_int().is_some_and(|int| int.bits < 32) { Passing::Extended } else { Passing::Direct }
}

impl Unit {
    pub fn is_scalable(self) -> bool {
        matches!(self, Self::Scalable { .. } | Self::Predicate)
    }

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
