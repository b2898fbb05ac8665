//! C's types and their layout.
//!
//! A [`Type`] is a cheap handle that knows its own size. It remembers the typedef it was written
//! with, for messages and debug info, but compares equal to any other spelling of the same type.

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

use crate::{
    source::Span,
    support::{Symbol, limits::MATRIX_ELEMENTS_IN_REGISTERS},
};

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
    /// Records and enums are completed later, and keep these in their bodies.
    size: u64,
    natural_align: u64,
    /// On this target, `_Atomic` pads and aligns a type to a power of two, up to this size.
    largest_atomic: u64,
    alias: Option<&'t Alias<'t>>,
    /// The array's length was read from `const` variables. C calls such an array variable, though
    /// it can be laid out like any other.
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

impl MatrixType<'_> {
    /// Whether calls pass it as one vector, and not in memory.
    pub fn is_passed_directly(self) -> bool {
        self.rows * self.columns <= MATRIX_ELEMENTS_IN_REGISTERS
    }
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

    /// The integer type behind `_Bool`, an integer or an enum.
    pub fn as_int(self) -> Option<IntType> {
        match self.kind() {
            TypeKind::Int(int) => Some(int),
            TypeKind::Enum(enumeration) => Some(enumeration.underlying()),
            _ => None,
        }
    }

    pub fn as_float(self) -> Option<FloatType> {
        if let TypeKind::Float(float) = self.kind() { Some(float) } else { None }
    }

    pub fn pointee(self) -> Option<Self> {
        if let TypeKind::Pointer(pointee) = self.kind() { Some(pointee) } else { None }
    }

    pub fn as_array(self) -> Option<(Self, Length)> {
        if let TypeKind::Array(element, n) = self.kind() { Some((element, n)) } else { None }
    }

    pub fn as_function(self) -> Option<&'t Signature<'t>> {
        if let TypeKind::Function(signature) = self.kind() { Some(signature) } else { None }
    }

    pub fn as_record(self) -> Option<&'t Record<'t>> {
        if let TypeKind::Record(record) = self.kind() { Some(record) } else { None }
    }

    pub fn as_vector(self) -> Option<VectorType<'t>> {
        if let TypeKind::Vector(vector) = self.kind() { Some(vector) } else { None }
    }

    pub fn as_matrix(self) -> Option<MatrixType<'t>> {
        if let TypeKind::Matrix(matrix) = self.kind() { Some(matrix) } else { None }
    }

    /// The element of a vector, a matrix or a complex number; any other type is its own.
    pub fn element(self) -> Self {
        match self.kind() {
            TypeKind::Vector(VectorType { element, .. })
            | TypeKind::Matrix(MatrixType { element, .. })
            | TypeKind::Scalable(ScalableType { element, parts: 1, .. })
            | TypeKind::Complex(element) => element,
            _ => self,
        }
    }

    /// What remains when all array dimensions are taken off.
    pub fn array_base(mut self) -> Self {
        while let Some((element, _)) = self.as_array() {
            self = element;
        }
        self
    }

    pub fn is_error(self) -> bool {
        matches!(self.kind(), TypeKind::Error)
    }

    pub fn is_void(self) -> bool {
        matches!(self.kind(), TypeKind::Void)
    }

    pub fn is_bool(self) -> bool {
        self.as_int().is_some_and(|int| int.rank == IntRank::Bool)
    }

    pub fn is_integer(self) -> bool {
        self.as_int().is_some()
    }

    pub fn is_bit_precise(self) -> bool {
        self.as_int().is_some_and(IntType::is_bit_precise)
    }

    /// Whether this is an integer that does not fill its bytes: `_Bool`, and most `_BitInt`s.
    pub fn has_spare_bits(self) -> bool {
        self.as_int().is_some_and(|int| u64::from(int.bits) < 8 * int.bytes())
    }

    pub fn is_signed(self) -> bool {
        self.as_int().is_some_and(|int| int.is_signed)
    }

    pub fn is_float(self) -> bool {
        self.as_float().is_some()
    }

    pub fn is_complex(self) -> bool {
        matches!(self.kind(), TypeKind::Complex(_))
    }

    pub fn is_pointer(self) -> bool {
        self.pointee().is_some()
    }

    pub fn is_nullptr(self) -> bool {
        self.pointee().is_some_and(|pointee| pointee.kind() == TypeKind::Nothing)
    }

    pub fn is_real(self) -> bool {
        self.is_integer() || self.is_float()
    }

    pub fn is_arithmetic(self) -> bool {
        self.is_real() || self.is_complex()
    }

    pub fn is_scalar(self) -> bool {
        self.is_arithmetic() || self.is_pointer()
    }

    /// Whether this is an object type whose size is known, if only at run time.
    pub fn is_complete(self) -> bool {
        match self.kind() {
            TypeKind::Void
            | TypeKind::Nothing
            | TypeKind::Function(_)
            | TypeKind::Array(_, Length::Unknown) => false,
            TypeKind::Record(record) => record.body().is_some(),
            TypeKind::Enum(enumeration) => enumeration.is_complete(),
            _ => true,
        }
    }

    /// Whether the size is known only at run time.
    pub fn is_variable_length(mut self) -> bool {
        while let Some((element, length)) = self.as_array() {
            if matches!(length, Length::Variable(_)) {
                return true;
            }
            self = element;
        }
        false
    }

    /// Whether C counts this as a variable-length array only because a `const` is no constant.
    pub fn has_folded_length(self) -> bool {
        let mut elements = std::iter::successors(Some(self), |ty| Some(ty.as_array()?.0));
        elements.any(|ty| ty.node.has_folded_length)
    }

    /// Whether a variable-length array appears anywhere along pointers, arrays and results.
    pub fn is_variably_modified(mut self) -> bool {
        loop {
            self = match self.kind() {
                TypeKind::Array(_, Length::Variable(_)) => return true,
                TypeKind::Array(inner, _) | TypeKind::Pointer(inner) => inner,
                TypeKind::Function(signature) => signature.result,
                _ => return false,
            }
        }
    }
}
