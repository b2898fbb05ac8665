//! Translates between the types of rows and those of C.

use crate::{
    builtins::{self, Builtin, Element, Kind, Shape},
    sema::{Checked, Reported, Sema, scope::Entity},
    source::Span,
    support::Symbol,
    target::Arch,
    types::{FloatRank, Length, Qualifiers, Signature, Type, TypeKind, VectorFlavor},
};

/// The header with NEON's types.
pub const HEADER: &str = "arm_neon.h";

impl<'t> Sema<'_, 't> {
    pub(super) fn builtin_signature(
        &mut self,
        builtin: &Builtin,
        span: Span,
    ) -> Checked<Signature<'t>> {
        let mut translate = |ty: builtins::Type| {
            self.c_type(ty).ok_or_else(|| {
                let message = format!("'{}' needs the type '{}'", builtin.name, ty.c_name());
                self.error(span, message).help(format!("add '#include <{HEADER}>'"));
                Reported
            })
        };
        let parameters = builtin.parameters.iter().map(|parameter| translate(parameter.ty));
        let parameters = parameters.collect::<Checked<Vec<_>>>()?;
        let result = translate(builtin.result)?;
        let parameters = self.arena.alloc_slice_copy(&parameters);
        Ok(Signature::new(result, parameters))
    }

    /// There is none for a tuple whose struct the program has not declared.
    pub(super) fn c_type(&self, ty: builtins::Type) -> Option<Type<'t>> {
        match ty {
            builtins::Type::Void => Some(self.known.void),
            builtins::Type::Value(shape) => Some(self.c_shape(shape)),
            builtins::Type::Pointer { to, is_const } => {
                let pointee = to.map_or(self.known.void, |shape| self.c_shape(shape));
                let qualifiers = if is_const { Qualifiers::CONST } else { Qualifiers::empty() };
                Some(self.types.pointer(self.types.qualify(pointee, qualifiers)))
            }
            builtins::Type::Tuple(shape, count) => {
                let vectors = self.types.array(self.c_shape(shape), Length::Fixed(count.into()));
                let tuple = self.file_typedef(&ty.c_name())?;
                matches!(tuple.as_record()?.fields(), [only] if only.ty == vectors).then_some(tuple)
            }
            builtins::Type::Pair(..) => None,
        }
    }

    /// The type under the name that the header gives it, if it has been included.
    fn c_shape(&self, shape: Shape) -> Type<'t> {
        let element = self.c_element(shape.element);
        let flavor = match shape.element.kind {
            _ if !shape.is_neon(self.types.arch() == Arch::Arm) => VectorFlavor::Gnu,
            Kind::Poly => VectorFlavor::NeonPolynomial,
            _ => VectorFlavor::Neon,
        };
        let ty = shape.lanes.map_or(element, |lanes| self.types.vector(element, lanes, flavor));
        self.file_typedef(&shape.c_name()).filter(|&named| named == ty).unwrap_or(ty)
    }

    fn c_element(&self, Element { kind, bits }: Element) -> Type<'t> {
        let (types, is_arm) = (&self.types, self.types.arch() == Arch::Arm);
        match (kind, bits) {
            (Kind::Bool, _) => self.known.bool,
            (Kind::Char, _) => self.known.char,
            (Kind::MFloat, _) => types.get(TypeKind::Mfp8),
            (Kind::BFloat, _) => types.float(FloatRank::BFloat16),
            (Kind::Float, 16) => types.float(FloatRank::StorageHalf),
            (Kind::Float, 32) => self.known.float,
            (Kind::Float, _) => self.known.double,
            (Kind::Poly, 128) if is_arm => {
                types.vector(types.int_of_size(8, false), 2, VectorFlavor::Gnu)
            }
            (Kind::Poly, _) => types.int_of_size((bits / 8).into(), is_arm),
            (Kind::Signed | Kind::Unsigned, _) => {
                types.int_of_size((bits / 8).into(), kind == Kind::Signed)
            }
        }
    }

    fn file_typedef(&self, name: &str) -> Option<Type<'t>> {
        match self.scopes.ordinary.in_file(Symbol::new(name))?.entity {
            Entity::Typedef(ty) => Some(ty),
            _ => None,
        }
    }
}

/// The shape that rows would give a C scalar or vector.
pub fn shape_of(ty: Type) -> Option<Shape> {
    let vector = ty.as_vector();
    let kind = match ty.element().kind() {
        _ if vector.is_some_and(|vector| vector.flavor == VectorFlavor::NeonPolynomial) => {
            Kind::Poly
        }
        TypeKind::Int(int) if int.is_signed => Kind::Signed,
        TypeKind::Int(_) => Kind::Unsigned,
        TypeKind::Float(float) if float.rank == FloatRank::BFloat16 => Kind::BFloat,
        TypeKind::Float(_) => Kind::Float,
        TypeKind::Mfp8 => Kind::MFloat,
        _ => return None,
    };
    let element = Element::new(kind, ty.element().size() as u32 * 8)?;
    (vector.is_some() || ty.is_real())
        .then_some(Shape { element, lanes: vector.map(|vector| vector.lanes) })
}
