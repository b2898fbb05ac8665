//! The IR types of rows' values, and conversions to and from the types that C holds them as.

use crate::{
    builtins::{self, Element, Kind, Shape},
    llvm::{Builder, Context, Type, TypeKind, Value},
    target::FloatFormat,
};

/// A tuple is a literal structure, and a matrix is a vector of its columns.
pub fn llvm_type(context: &Context, ty: builtins::Type) -> Type<'_> {
    match ty {
        builtins::Type::Void => context.void(),
        builtins::Type::Pointer { .. } => context.pointer(),
        builtins::Type::Opaque(name) => context.target_type(&name),
        builtins::Type::Value(shape) => shape_type(context, shape),
        builtins::Type::Tuple(..) | builtins::Type::Pair(..) => {
            let fields = ty.fields().into_iter().flatten().map(|part| shape_type(context, part));
            context.structure(&fields.collect::<Vec<_>>())
        }
    }
}

pub fn shape_type(context: &Context, shape: Shape) -> Type<'_> {
    let element = match builtins::float_format(shape.element) {
        Some(format) => context.float(format),
        None => context.int(shape.element.bits),
    };
    match shape.lanes {
        Some(least) if shape.is_scalable() => element.scalable_vector(least),
        Some(lanes) => element.vector(lanes),
        None => element,
    }
}

/// The row's type for an IR scalar or fixed vector. Integers are unsigned.
pub fn row_type(ty: Type) -> Option<builtins::Type> {
    let kind = match ty.scalar().kind() {
        TypeKind::Int(_) => Kind::Unsigned,
        TypeKind::Float(FloatFormat::BFloat) => Kind::BFloat,
        TypeKind::Float(_) => Kind::Float,
        _ => return None,
    };
    let element = Element::new(kind, ty.scalar().bits()).filter(|_| !ty.is_scalable())?;
    let vector = ty.is_vector().then(|| Shape::vector(element, ty.lanes()));
    vector.unwrap_or(Some(Shape::scalar(element))).map(builtins::Type::Value)
}

/// The same bits as another type. A mask has the low bits of a wider integer, whose others are 0.
pub fn hold_as<'c>(builder: &Builder<'c>, value: Value<'c>, to: Type<'c>) -> Value<'c> {
    let from = value.ty();
    let is_mask = |ty: Type| ty.is_vector() && ty.scalar().kind() == TypeKind::Int(1);
    if is_mask(from) == is_mask(to) || from.bits() == to.bits() {
        return builder.bitcast(value, to);
    }
    // As shuffles of lanes, the back ends see that the mask can stay in its register.
    let lanes = builder.bitcast(value, builder.context().int(1).vector(from.bits()));
    let source = |lane: u32| lane.min(from.bits() + lane % from.bits()) as i32;
    let sources: Vec<_> = (0..to.bits()).map(source).collect();
    builder.bitcast(builder.shuffle(lanes, lanes.ty().zero(), &sources), to)
}
