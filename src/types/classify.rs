//! Questions about what kind of type a [`Type`] is.

use super::{
    FloatType, IntRank, IntType, Length, MatrixType, Record, ScalableType, Signature, Type,
    TypeKind, VectorType,
};

impl<'t> Type<'t> {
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
