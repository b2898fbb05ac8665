//! Expressions: places, which have an address, and values, which do not.

use strum::IntoStaticStr;

use super::{
    Block, Builtin, Constant, Definition, Global, GlobalFlags, Initializer, Linkage, Local,
};
use crate::{
    builtins,
    source::Span,
    types::{BitField, Field, Signature, Type},
};

/// An lvalue or a function designator. Its type carries its qualifiers, `_Atomic` included.
#[derive(Clone, Copy)]
pub struct Place<'t> {
    pub kind: PlaceKind<'t>,
    pub ty: Type<'t>,
    pub span: Span,
}

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum PlaceKind<'t> {
    Local(&'t Local<'t>),
    Global(&'t Global<'t>),
    Deref(&'t Expr<'t>),
    Field(&'t Place<'t>, &'t Field<'t>),
    /// An element of a fixed-size array, a vector (lane) or a complex number (0 real, 1 imaginary).
    /// The index is a `ptrdiff_t`.
    Element(&'t Place<'t>, &'t Expr<'t>),
    /// Row and column are `ptrdiff_t`s.
    MatrixElement {
        matrix: &'t Place<'t>,
        row: &'t Expr<'t>,
        column: &'t Expr<'t>,
    },
    /// As much of a matrix as the place's type says, from this row and column on. Its address is
    /// never taken, and `matrix` is not a block itself.
    MatrixBlock {
        matrix: &'t Place<'t>,
        row: &'t Expr<'t>,
        column: &'t Expr<'t>,
    },
    /// Two or more lanes of an extended vector, such as `v.zyx`. Its address is never taken.
    Swizzle(&'t Place<'t>, &'t [u32]),
    /// Initializes the local each time it is evaluated: a compound literal, or a value that needs
    /// an address, as in `f().member`.
    Temporary(&'t Local<'t>, &'t Initializer<'t>),
}

/// A value. Its type is unqualified, and is neither an array nor a function.
#[derive(Clone, Copy)]
pub struct Expr<'t> {
    pub kind: ExprKind<'t>,
    pub ty: Type<'t>,
    pub span: Span,
}

/// Names a value that is computed once and used several times. Unique in a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub u32);

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ExprKind<'t> {
    Constant(&'t Constant<'t>),
    Load(&'t Place<'t>),
    /// `&place`, and the decay of an array or a function.
    Address(&'t Place<'t>),
    /// Stores a value of the place's type and yields it, cut to the width of a bit-field.
    Assign(&'t Place<'t>, &'t Expr<'t>),
    /// Loads the place into `old`, then stores `new`, as one atomic step if the place is atomic.
    /// `new` has no side effects: the right side of `+=` is bound outside. `old` may also be read
    /// in no other expression.
    Update {
        place: &'t Place<'t>,
        old: Slot,
        new: &'t Expr<'t>,
        yields_old: bool,
    },
    /// Evaluates `value` into the slot, then yields `body`. The value is never a struct or union.
    Bind {
        slot: Slot,
        value: &'t Expr<'t>,
        body: &'t Expr<'t>,
    },
    Bound(Slot),

    /// Converts the value as C does: between arithmetic types, pointers and integers, to `_Bool`,
    /// to `void`, and element by element between vectors or matrices of one shape.
    Convert(&'t Expr<'t>),
    /// Reinterprets the bits of a scalar, a vector or a matrix as another of the same size.
    Bitcast(&'t Expr<'t>),
    /// Fills a vector or a matrix with a value of its element type.
    Splat(&'t Expr<'t>),
    /// Builds a vector from all its lanes, or a complex number from its two parts.
    Compose(&'t [&'t Expr<'t>]),
    /// A lane of a vector, or a part of a complex number. The index is a `ptrdiff_t`.
    Extract(&'t Expr<'t>, &'t Expr<'t>),
    /// An element of a matrix that has no address.
    MatrixExtract {
        matrix: &'t Expr<'t>,
        row: &'t Expr<'t>,
        column: &'t Expr<'t>,
    },
    /// Picks lanes from two vectors of one type, counted through both. `None` is any value.
    Shuffle(&'t Expr<'t>, &'t Expr<'t>, &'t [Option<u32>]),

    Unary(UnaryOperator, &'t Expr<'t>),
    /// Both operands have the result's type, and vectors and matrices go element by element.
    /// Beside a complex operand, the other may be of its element type.
    Binary(BinaryOperator, &'t Expr<'t>, &'t Expr<'t>),
    MatrixProduct(&'t Expr<'t>, &'t Expr<'t>),
    /// The operands have one type. Yields a `_Bool`, or for vectors lanes of 0 and -1.
    Compare(Comparison, &'t Expr<'t>, &'t Expr<'t>),
    /// Moves a pointer by `index` (a `ptrdiff_t`) objects of the fixed-size type `step`.
    Offset {
        pointer: &'t Expr<'t>,
        index: &'t Expr<'t>,
        step: Type<'t>,
    },
    /// The `ptrdiff_t` distance between two pointers, in units of `step` bytes (at least 1).
    Distance {
        end: &'t Expr<'t>,
        start: &'t Expr<'t>,
        step: u64,
    },

    /// `&&` and `||`, on `_Bool`s.
    And(&'t Expr<'t>, &'t Expr<'t>),
    Or(&'t Expr<'t>, &'t Expr<'t>),
    /// The condition is a `_Bool`, and the arms have the result's type.
    Conditional {
        condition: &'t Expr<'t>,
        then: &'t Expr<'t>,
        otherwise: &'t Expr<'t>,
    },
    Comma(&'t Expr<'t>, &'t Expr<'t>),
    /// A statement expression. Its value, unless it is `void`, is computed before the block ends.
    Statements(&'t Block<'t>, Option<&'t Expr<'t>>),

    Call(&'t Call<'t>),
    Builtin(Builtin, &'t [&'t Expr<'t>]),
}

#[derive(Clone, Copy)]
pub struct Call<'t> {
    pub callee: Callee<'t>,
    /// Without a prototype it lists no parameters, and the arguments' types stand in.
    pub signature: &'t Signature<'t>,
    /// Converted to the parameters' types, or promoted. A transparent union arrives as the union.
    pub arguments: &'t [&'t Expr<'t>],
}

#[derive(Clone, Copy)]
pub enum Callee<'t> {
    Direct(&'t Global<'t>),
    Indirect(&'t Expr<'t>),
    /// A builtin from the tables. Each immediate is a constant in its range. A tuple is a struct
    /// with one member, an array of vectors.
    Row(&'t builtins::Builtin),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum UnaryOperator {
    Negate,
    /// `~` on integers, and so `!` on a `_Bool`. It conjugates a complex number.
    Complement,
}

/// Only signed scalars as wide as `int` may be assumed not to overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOperator {
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub fn needs_integers(self) -> bool {
        !matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }
}

impl<'t> Place<'t> {
    /// The bytes of a string literal, with the terminating zero.
    pub fn as_string(&self) -> Option<&'t [u8]> {
        let PlaceKind::Global(global) = self.kind else { return None };
        let Definition::Object(contents) = global.definition.get()? else { return None };
        match contents.parts.first()?.value.as_constant()? {
            Constant::Bytes(bytes) if global.has(GlobalFlags::MERGEABLE) => Some(bytes),
            _ => None,
        }
    }

    pub fn is_compound_literal(&self) -> bool {
        match self.kind {
            PlaceKind::Global(global) => global.properties.get().linkage == Linkage::Private,
            kind => matches!(kind, PlaceKind::Temporary(..)),
        }
    }

    pub fn bit_field(&self) -> Option<BitField> {
        if let PlaceKind::Field(_, field) = self.kind { field.bit_field } else { None }
    }
}

impl<'t> Expr<'t> {
    /// The function whose address this is.
    pub fn as_function(&self) -> Option<&'t Global<'t>> {
        match self.kind {
            ExprKind::Address(&Place { kind: PlaceKind::Global(global), .. })
                if global.is_function() =>
            {
                Some(global)
            }
            _ => None,
        }
    }

    pub fn as_constant(&self) -> Option<&'t Constant<'t>> {
        if let ExprKind::Constant(constant) = self.kind { Some(constant) } else { None }
    }

    /// The value of an integer constant. Sema folds every operation on such constants.
    pub fn as_integer(&self) -> Option<i128> {
        if let Constant::Int(value) = self.as_constant()? { Some(*value) } else { None }
    }
}
