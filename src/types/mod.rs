//! C's types and their layout.
//!
//! A [`Type`] is a cheap handle that knows its own size. It remembers the typedef it was written
//! with, for messages and debug info, but compares equal to any other spelling of the same type.

mod classify;
mod display;
mod layout;
mod protocol;
mod record;
mod scalar;
mod sizeless;
mod store;

use std::hash::{Hash, Hasher};

pub use layout::{Member, Packing, lay_out};
pub use protocol::{Convention, Mode, Protocol, State};
pub use record::{BitField, Enum, EnumBody, Field, Record, RecordBody};
pub use scalar::{FloatRank, FloatType, IntRank, IntType};
pub use sizeless::{GRANULE_BITS, OpaqueType, ScalableType};
pub use store::Types;

use crate::{source::Span, support::Symbol};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
        const ATOMIC = 8;
    }
}

#[derive(Clone, Copy)]
pub struct Type<'t> {
    node: &'t Node<'t>,
    /// Always empty for an array, whose elements carry them.
    qualifiers: Qualifiers,
}

#[derive(Clone, Copy)]
struct Node<'t> {
    /// Shared by all spellings of one type.
    identity: u32,
    kind: TypeKind<'t>,
    /// A record or an enum is completed later, so its body has its size and alignment.
    size: u64,
    natural_align: u64,
    /// On this target, `_Atomic` pads and aligns a type to a power of two, up to this size.
    largest_atomic: u64,
    alias: Option<&'t Alias<'t>>,
    /// The array's length was read from `const` variables. To C that makes it a variable-length
    /// array, but its size is known.
    has_folded_length: bool,
}

/// A typedef, with the attributes that it has or inherits from the typedef it renames.
pub struct Alias<'t> {
    pub name: Symbol,
    pub span: Span,
    pub target: Type<'t>,
    /// May be less than the natural alignment.
    pub align: Option<u64>,
    pub may_alias: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TypeKind<'t> {
    /// Stands for whatever an earlier error left unknown. It never reaches a valid tree.
    Error,
    Void,
    /// `nullptr_t` is a pointer to this, of which there are no objects.
    Nothing,
    /// Includes `_Bool`.
    Int(IntType),
    Float(FloatType),
    /// `__mfp8`: eight opaque bits that travel in a floating-point register.
    Mfp8,
    /// Holds the type of its parts, which is floating or, in GNU C, an integer.
    Complex(Type<'t>),
    Pointer(Type<'t>),
    Array(Type<'t>, Length),
    Function(&'t Signature<'t>),
    Record(&'t Record<'t>),
    Enum(&'t Enum<'t>),
    Vector(VectorType<'t>),
    Matrix(MatrixType<'t>),
    Scalable(ScalableType<'t>),
    Opaque(OpaqueType),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u64),
    Unknown,
    /// Known at run time, from the hidden local with this id. `[*]` has none.
    Variable(Option<u32>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature<'t> {
    pub result: Type<'t>,
    /// Unqualified, with arrays and functions adjusted to pointers.
    pub parameters: &'t [Type<'t>],
    pub is_variadic: bool,
    /// False for `int f()` before C23, which lists no parameters.
    pub has_prototype: bool,
    pub protocol: Protocol,
}

impl<'t> Signature<'t> {
    /// An ordinary prototype.
    pub fn new(result: Type<'t>, parameters: &'t [Type<'t>]) -> Self {
        Self {
            result,
            parameters,
            is_variadic: false,
            has_prototype: true,
            protocol: Protocol::default(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VectorType<'t> {
    pub element: Type<'t>,
    pub lanes: u32,
    pub flavor: VectorFlavor,
}

impl VectorType<'_> {
    pub fn is_neon(self) -> bool {
        matches!(self.flavor, VectorFlavor::Neon | VectorFlavor::NeonPolynomial)
    }

    pub fn is_predicate(self) -> bool {
        matches!(self.flavor, VectorFlavor::FixedLength { is_predicate: true, .. })
    }
}

/// The attribute that made a vector type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorFlavor {
    Gnu,
    Extended,
    Neon,
    NeonPolynomial,
    /// `arm_sve_vector_bits`. Unless SVE is emulated, calls pass it as they do a scalable vector.
    FixedLength {
        is_predicate: bool,
        is_native: bool,
    },
}

/// Laid out as an array of its elements, in the order that the dialect chooses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MatrixType<'t> {
    pub element: Type<'t>,
    pub rows: u32,
    pub columns: u32,
}

impl PartialEq for Type<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node.identity == other.node.identity && self.qualifiers == other.qualifiers
    }
}

impl Eq for Type<'_> {}

impl Hash for Type<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.node.identity, self.qualifiers).hash(state);
    }
}

impl<'t> Type<'t> {
    pub fn kind(self) -> TypeKind<'t> {
        self.node.kind
    }

    pub fn alias(self) -> Option<&'t Alias<'t>> {
        self.node.alias
    }

    pub fn qualifiers(self) -> Qualifiers {
        self.qualifiers
    }

    pub fn unqualified(self) -> Self {
        Self { qualifiers: Qualifiers::empty(), ..self }
    }

    pub fn is_const(self) -> bool {
        self.array_base().qualifiers.contains(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.array_base().qualifiers.contains(Qualifiers::VOLATILE)
    }

    pub fn is_atomic(self) -> bool {
        self.qualifiers.contains(Qualifiers::ATOMIC)
    }

    /// The size in bytes. It is zero for an incomplete type, and where only run time tells.
    pub fn size(self) -> u64 {
        let size = match self.kind() {
            TypeKind::Record(record) => record.body().map_or(0, |body| body.size),
            TypeKind::Enum(enumeration) => enumeration.underlying().bytes(),
            _ => self.node.size,
        };
        if self.is_atomic() && size <= self.node.largest_atomic {
            size.next_power_of_two()
        } else {
            size
        }
    }

    /// The alignment in bytes.
    pub fn align(self) -> u64 {
        self.alias().and_then(|alias| alias.align).unwrap_or_else(|| self.natural_align())
    }

    /// The alignment without any typedef's `aligned` attribute.
    pub fn natural_align(self) -> u64 {
        if self.is_atomic() && self.size() <= self.node.largest_atomic {
            return self.size();
        }
        match self.kind() {
            TypeKind::Record(record) => record.body().map_or(1, |body| body.align),
            TypeKind::Enum(enumeration) => enumeration.underlying().bytes(),
            _ => self.node.natural_align,
        }
    }
}
