//! The operations behind the builtins that table rows cannot express.
//!
//! Each variant lists its operands. Sema has converted them, and the result has the type of the
//! expression that holds the builtin.

use strum::{EnumString, IntoStaticStr};

use super::BinaryOperator;
use crate::target::Question;
use crate::{dialect::MatrixLayout, support::Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// `(list)`, where a list is the address of a `va_list` object.
    VaStart,
    /// `(list)`
    VaEnd,
    /// `(to, from)`
    VaCopy,
    /// `(list)`
    VaArg,

    /// `(value)`: of a signed integer. It wraps for the least value.
    Abs,
    /// Floats, all of the result's type.
    Float(FloatFunction),
    /// `(value)`: whether a float is in one of the classes, as a `_Bool`.
    IsClass(FloatClasses),
    /// `(value)`: the sign bit of a float, as a `_Bool`.
    SignBit,
    /// `()`: how many granules a scalable vector has.
    Granules,
    /// `(mask, then, otherwise)`: for each lane, `then` where the integer mask is negative.
    Select,
    /// `(a, b, result)`: adds, subtracts or multiplies integers of any types exactly, stores the
    /// wrapped value through the pointer and yields a `_Bool` that says whether it differs.
    Overflow(BinaryOperator),

    /// `(to, from, size)`: yields `to`. What the pointers were converted from tells their alignment.
    MemoryCopy,
    /// `(to, from, size)`: yields `to`.
    MemoryMove,
    /// `(to, byte, size)`, where the byte is an `int`: yields `to`.
    MemorySet,
    /// `(size)`
    Alloca {
        align: u64,
    },
    /// `(pointer)`
    Prefetch {
        is_write: bool,
        locality: u32,
    },
    /// `(pointer)`
    NontemporalLoad,
    /// `(value, pointer)`
    NontemporalStore,

    /// `(value, expected)`: two `long`s; yields the first.
    Expect,
    /// `(condition)`: a `_Bool` without side effects.
    Assume,
    /// `(pointer, offset)`: yields the pointer, and promises that `pointer - offset` is aligned.
    AssumeAligned {
        align: u64,
    },
    /// `(value)`: a scalar without side effects; a `_Bool` that the optimizer decides.
    IsConstant,
    /// `(pointer)`, which has no side effects.
    ObjectSize(SizeKind),
    /// `(to, from, size)`, with a constant size: a copy that calls nothing.
    InlineCopy,
    /// `(to, byte, size)`: the same for setting.
    InlineSet,
    /// `(function)`, which is not evaluated: marks a call of one with a [`super::Complaint`].
    ForbiddenCall,
    /// `()`: a `_Bool` that says whether the running machine has a feature, or is some CPU.
    AskMachine(Question),
    Unreachable,
    /// `(length)`: yields the length of a variable-length array, for the sanitizer to check.
    ArrayLength,
    Trap,
    /// `(buffer)`: yields 0, and then 1 after each `LongJump` with that buffer.
    SetJump,
    /// `(buffer)`
    LongJump,
    ReturnAddress {
        level: u32,
    },
    FrameAddress {
        level: u32,
    },
    /// A system register, by its name or its numbers.
    ReadRegister(Symbol),
    /// `(value)`
    WriteRegister(Symbol),

    /// `(pointer, order)`. An order is an `int` in C11's numbering, perhaps not a constant.
    /// The atomic operations take values of any type and size.
    AtomicLoad,
    /// `(pointer, value, order)`
    AtomicStore,
    /// `(pointer, operand, order)`: yields the old value. For a pointer, `Add` and `Subtract`
    /// take a `ptrdiff_t` in bytes.
    AtomicUpdate(AtomicUpdate),
    /// `(pointer, expected, desired, success order, failure order)`: yields a `_Bool`, and on
    /// failure stores the value that it found through the pointer `expected`.
    AtomicCompareExchange {
        is_weak: bool,
    },
    /// `(order)`
    Fence {
        is_signal_only: bool,
    },

    /// `(matrix)`
    Transpose,
    /// `()`: ones on the diagonal, and zeros elsewhere.
    Identity,
    /// `(matrix)`: a row, a column or one element, repeated to the result's shape.
    Repeat,
    /// `(first, second)`: side by side if they have the result's rows, and else one above the other.
    Join,
    /// `(matrix)`: combines, in any order, all rows if the result has one row, and all columns if it
    /// has one column.
    MatrixReduce(Reduction),
    /// `(pointer, stride)`: the layout is the memory's, and the `size_t` stride counts elements.
    /// The pointer's type says whether the access is volatile.
    MatrixLoad(MatrixLayout),
    /// `(matrix, pointer, stride)`
    MatrixStore(MatrixLayout),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Sum,
    /// A NaN among the elements gives NaN.
    Largest,
    Smallest,
}

/// What `__builtin_object_size` is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeKind {
    pub is_of_member: bool,
    pub is_minimum: bool,
    pub is_dynamic: bool,
}

impl SizeKind {
    /// The builtin's second argument.
    pub fn number(self) -> u32 {
        u32::from(self.is_of_member) + 2 * u32::from(self.is_minimum)
    }

    /// The answer when nothing is known.
    pub fn unknown(self) -> i32 {
        if self.is_minimum { 0 } else { -1 }
    }

    /// Whether a size of this kind is a true bound of the `wanted` kind.
    pub fn answers(self, wanted: Self) -> bool {
        self.is_minimum == wanted.is_minimum
            && (self.is_of_member == wanted.is_of_member || self.is_of_member == self.is_minimum)
    }
}

/// Each is spelled as in `<math.h>`, and sets no `errno`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum FloatFunction {
    Fabs,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    Round,
    RoundEven,
    Rint,
    NearbyInt,
    Sin,
    Cos,
    Tan,
    Exp,
    Exp2,
    Log,
    Log2,
    Log10,
    Pow,
    CopySign,
    Fmin,
    Fmax,
    Fminimum,
    Fmaximum,
    Fma,
    /// `(float, int)`: the exponent is an `int`.
    Powi,
}

impl FloatFunction {
    pub fn arity(self) -> usize {
        match self {
            Self::Fma => 3,
            Self::Pow | Self::Powi | Self::CopySign => 2,
            Self::Fmin | Self::Fmax | Self::Fminimum | Self::Fmaximum => 2,
            _ => 1,
        }
    }
}

bitflags::bitflags! {
    /// Numbered as `__builtin_isfpclass` numbers them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct FloatClasses: u32 {
        const NAN = 0x003;
        const SIGNALING = 0x001;
        const INFINITE = 0x204;
        const NORMAL = 0x108;
        const SUBNORMAL = 0x090;
        const ZERO = 0x060;
        const FINITE = 0x1f8;
        const NEGATIVE = 0x03c;
    }
}

/// `Add`, `Sub`, `Min` and `Max` also take floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum AtomicUpdate {
    Exchange,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Nand,
    Min,
    Max,
}
