//! Translates between the types of rows and those of C.

use crate::{
    builtins::{self, Builtin, CType, Element, Kind, Shape, float_format},
    sema::{Checked, Reported, Sema, Value, scope::Entity},
    source::Span,
    support::Symbol,
    target::FloatFormat,
    types::{FloatRank, IntRank, Length, Qualifiers, Signature, Type, TypeKind, VectorFlavor},
};

impl<'t> Sema<'_, 't> {
    /// A row for any size takes its types from the arguments in `like`.
    pub(super) fn builtin_signature(
        &mut self,
        builtin: &Builtin,
        like: &[Value<'t>],
        span: Span,
    ) -> Checked<Signature<'t>> {
        let mut translate = |c: &CType| {
            self.c_type(c, like).ok_or_else(|| {
                let header = self.table_header(Symbol::new(&c.name));
                let help = header.map(|header| format!("add '#include <{header}>'"));
                self.error(span, format!("'{}' needs the type '{c}'", builtin.name))
                    .help
                    .extend(help);
                Reported
            })
        };
        let parameters = builtin.parameters.iter().map(|parameter| translate(&parameter.c));
        let parameters = parameters.collect::<Checked<Vec<_>>>()?;
        let result = translate(&builtin.c_result)?;
        let parameters = self.arena.alloc_slice_copy(&parameters);
        Ok(Signature::new(result, parameters))
    }

    /// There is none for a tuple whose struct the program has not declared.
    pub(super) fn c_type(&self, c: &CType, like: &[Value<'t>]) -> Option<Type<'t>> {
        let named = |ty| self.file_typedef(&c.name).filter(|&named| named == ty).unwrap_or(ty);
        match c.held {
            builtins::Type::Void => Some(self.known.void),
            builtins::Type::Value(shape) => self.c_shape(shape, &c.name, like),
            builtins::Type::Pointer { to, is_const } => {
                let pointee =
                    to.map_or(Some(self.known.void), |it| self.c_shape(it, &c.name, like))?;
                let qualifiers = if is_const { Qualifiers::CONST } else { Qualifiers::empty() };
                Some(self.types.pointer(self.types.qualify(pointee, qualifiers)))
            }
            builtins::Type::Tuple(shape, parts) if shape.nominal().is_scalable() => {
                let element = self.c_element(shape.element, "")?;
                Some(named(self.types.scalable(element, shape.nominal().lane_count(), parts)))
            }
            builtins::Type::Tuple(shape, count) => {
                let tuple = self.file_typedef(&c.name)?;
                let [only] = tuple.as_record()?.fields() else { return None };
                let vector = only.ty.array_base();
                let is_array = only.ty == self.types.array(vector, Length::Fixed(count.into()));
                (is_array && holds(vector, shape)).then_some(tuple)
            }
            builtins::Type::Opaque(name) => Some(named(self.types.opaque(Symbol::new(&name)))),
            builtins::Type::Pair(..) => None,
        }
    }

    /// The type under the name that its header gives it, if that has been included.
    fn c_shape(&self, shape: Shape, name: &str, like: &[Value<'t>]) -> Option<Type<'t>> {
        let mut given = like.iter().map(|it| it.ty).chain(like.iter().map(|it| it.ty.element()));
        let given = given.find(|&ty| shape_of(ty) == Some(shape));
        if let Some(ty) = given.or_else(|| self.file_typedef(name).filter(|&it| holds(it, shape))) {
            return Some(ty);
        }
        let element = self.c_element(shape.element, name)?;
        Some(match (shape.nominal().lanes, shape.dimensions()) {
            (None, _) => element,
            (_, Some([rows, columns])) => self.types.matrix(element, rows, columns),
            (Some(least), _) if shape.nominal().is_scalable() => {
                self.types.scalable(element, least, 1)
            }
            (Some(lanes), _) => self.types.vector(element, lanes, VectorFlavor::Gnu),
        })
    }

    /// `name` tells apart those of C's types that have the same size.
    fn c_element(&self, element: Element, name: &str) -> Option<Type<'t>> {
        let (types, is_signed) = (&self.types, element.is_signed());
        Some(match (element.kind, float_format(element)) {
            (Kind::Bool, _) => self.known.bool,
            (Kind::Char, _) => self.known.char,
            (Kind::MFloat, _) => types.get(TypeKind::Mfp8),
            (_, Some(FloatFormat::Half)) if name != "_Float16" => {
                types.float(FloatRank::StorageHalf)
            }
            (_, Some(format)) => {
                use FloatRank::*;
                let ranks = [BFloat16, Float16, Float, Double, LongDouble, Float128];
                let mut floats = ranks.into_iter().map(|rank| types.float(rank));
                floats.find(|ty| ty.as_float().is_some_and(|float| float.format == format))?
            }
            _ if name.contains("long long") => types.int(IntRank::LongLong, is_signed),
            _ if name.contains("long") => types.int(IntRank::Long, is_signed),
            _ => types.int_of_size((element.bits / 8).into(), is_signed),
        })
    }

    /// The type of a vector's lanes. For Arm's vectors it has the name that their manual uses.
    pub(in crate::sema) fn named_lane_type(&self, vector: Type<'t>) -> Type<'t> {
        let element = vector.element();
        let is_arms = vector.is_sizeless() || vector.as_vector().is_some_and(|it| it.is_neon());
        let name = shape_of(element).filter(|_| is_arms).map(|it| it.element.c_stem() + "_t");
        name.and_then(|name| self.file_typedef(&name))
            .filter(|&it| it == element)
            .unwrap_or(element)
    }

    fn file_typedef(&self, name: &str) -> Option<Type<'t>> {
        match self.scopes.ordinary.in_file(Symbol::new(name))?.entity {
            Entity::Typedef(ty) => Some(ty),
            _ => None,
        }
    }
}

/// Whether a C type is made as `shape` is. A program may have used a table's name for another.
fn holds(ty: Type, shape: Shape) -> bool {
    shape_of(ty).is_some_and(|own| own.erased() == shape.nominal().erased())
}

/// The shape that rows would give a C scalar, vector or matrix.
pub fn shape_of(ty: Type) -> Option<Shape> {
    let vector = ty.as_vector();
    let (kind, bits) = match ty.element().kind() {
        _ if ty.element().is_bool() => (Kind::Bool, 1),
        _ if let Some(int) = ty.element().as_int() => match vector.map(|vector| vector.flavor) {
            Some(VectorFlavor::NeonPolynomial) => (Kind::Poly, int.bits),
            _ => (if int.is_signed { Kind::Signed } else { Kind::Unsigned }, int.bits),
        },
        TypeKind::Float(float) => match float.format {
            FloatFormat::BFloat => (Kind::BFloat, 16),
            FloatFormat::X87 => (Kind::Float, 80),
            format => (Kind::Float, format.bytes() as u32 * 8),
        },
        TypeKind::Mfp8 => (Kind::MFloat, 8),
        _ => return None,
    };
    let element = Element::new(kind, bits)?;
    match ty.kind() {
        TypeKind::Vector(vector) => Shape::vector(element, vector.lanes),
        TypeKind::Scalable(scalable) => Shape::scalable(element, scalable.lanes),
        TypeKind::Matrix(matrix) => Shape::matrix(element, matrix.rows, matrix.columns),
        _ => (!ty.is_complex()).then_some(Shape::scalar(element)),
    }
}
