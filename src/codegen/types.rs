//! The IR types that stand for C's types, in registers, in memory and in calls.

use itertools::Itertools;

use super::UnitEmitter;
use crate::{
    abi::{self, Passing, Piece, Plan, Transfer, Unit},
    llvm,
    support::limits::recurse,
    types::{GRANULE_BITS, Length, Record, ScalableType, Signature, Type, TypeKind},
};

/// Whether values of this type stay in memory, instead of being IR values.
pub fn lives_in_memory(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Record(_) | TypeKind::Array(..))
}

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    /// `size_t` and `ptrdiff_t`.
    pub(super) fn size_type(&self) -> llvm::Type<'c> {
        self.bytes_type(self.input.target.abi().pointer_bytes)
    }

    pub(super) fn bytes_type(&self, bytes: u64) -> llvm::Type<'c> {
        self.context.int(8 * bytes as u32)
    }

    pub(super) fn value_type(&self, ty: Type<'t>) -> llvm::Type<'c> {
        let context = self.context;
        match ty.kind() {
            TypeKind::Error | TypeKind::Nothing | TypeKind::Void => context.void(),
            TypeKind::Int(int) => context.int(int.bits),
            TypeKind::Enum(enumeration) => context.int(enumeration.underlying().bits),
            TypeKind::Float(float) => context.float(float.format),
            TypeKind::Mfp8 => context.int(8),
            TypeKind::Pointer(_) | TypeKind::Function(_) => context.pointer(),
            TypeKind::Complex(part) => context.structure(&[self.value_type(part); 2]),
            TypeKind::Vector(vector) => self.value_type(vector.element).vector(vector.lanes),
            TypeKind::Matrix(it) => self.value_type(it.element).vector(it.rows * it.columns),
            TypeKind::Array(element, length) => {
                let length = if let Length::Fixed(length) = length { length } else { 0 };
                recurse(|| self.memory_type(element)).array(length)
            }
            TypeKind::Record(record) => self.record_type(record),
            TypeKind::Scalable(it) => self.scalable_type(it, self.value_type(it.element)),
            TypeKind::Opaque(opaque) => context.target_type(&opaque.name),
        }
    }

    fn scalable_type(&self, scalable: ScalableType<'t>, lane: llvm::Type<'c>) -> llvm::Type<'c> {
        let part = match scalable.emulated_granules {
            Some(granules) => lane.vector(granules * scalable.lanes),
            None => lane.scalable_vector(scalable.lanes),
        };
        match scalable.parts {
            1 => part,
            parts => self.context.structure(&vec![part; parts as usize]),
        }
    }

    /// A type of the object's size. It may be less aligned than the object.
    pub(super) fn memory_type(&self, ty: Type<'t>) -> llvm::Type<'c> {
        match ty.kind() {
            _ if ty.is_bool() || ty.is_void() => self.context.int(8),
            _ if ty.is_atomic() && ty.size() != ty.unqualified().size() => self.padding(ty.size()),
            // LLVM would round the size of such an integer up to its own alignment.
            TypeKind::Int(int) if int.is_wide() => self.padding(ty.size()),
            TypeKind::Int(_) => self.bytes_type(ty.size()),
            TypeKind::Matrix(it) => {
                self.value_type(it.element).array((it.rows * it.columns).into())
            }
            _ => self.widened_predicate(ty).unwrap_or_else(|| self.value_type(ty)),
        }
    }

    /// The type in which memory holds a predicate of few lanes, or a tuple of them.
    pub(super) fn widened_predicate(&self, ty: Type<'t>) -> Option<llvm::Type<'c>> {
        let scalable = ty.as_scalable()?;
        Some(self.scalable_type(scalable, self.context.int(scalable.widened_lane_bits()?)))
    }

    /// The alignment of a variable, which may be more than its type's.
    pub(super) fn preferred_alignment(&self, ty: Type<'t>) -> u64 {
        let raised = self.input.target.abi().array_alignment;
        let is_long_array = ty.as_array().is_some() && ty.size() >= raised;
        ty.align().max(if is_long_array { raised } else { 1 })
    }

    pub(super) fn padding(&self, bytes: u64) -> llvm::Type<'c> {
        self.context.int(8).array(bytes)
    }

    /// Members are addressed by their offsets, so this only hints to the optimizer what it holds.
    fn record_type(&self, record: &'t Record<'t>) -> llvm::Type<'c> {
        if let Some(&known) = self.record_types.borrow().get(record) {
            return known;
        }
        let size = record.body().map_or(0, |body| body.size);
        let (mut parts, mut end) = (Vec::new(), 0);
        for field in record.fields() {
            if field.bit_field.is_some() || field.offset < end || field.ty.size() == 0 {
                continue;
            }
            parts.extend((field.offset > end).then(|| self.padding(field.offset - end)));
            parts.push(recurse(|| self.memory_type(field.ty)));
            end = field.offset + field.ty.size();
        }
        parts.extend((size > end).then(|| self.padding(size - end)));
        let name = format!("{}.{}", record.keyword(), record.tag.as_deref().unwrap_or("anon"));
        let ty = self.context.packed_structure(&name, &parts);
        self.record_types.borrow_mut().insert(record, ty);
        ty
    }

    pub(super) fn plan(&self, signature: &Signature<'t>, arguments: &[Type<'t>]) -> Plan<'t> {
        abi::plan(self.input.target, signature, arguments)
    }

    pub(super) fn function_type(&self, plan: &Plan<'t>) -> llvm::Type<'c> {
        let mut parameters = Vec::with_capacity(plan.arguments.len() + 1);
        parameters
            .extend((plan.result.passing == Passing::Reference).then(|| self.context.pointer()));
        for Transfer { ty, passing } in plan.arguments.iter().take(plan.named.unwrap_or(usize::MAX))
        {
            match passing {
                Passing::Ignored => {}
                Passing::Direct | Passing::Extended => parameters.push(self.value_type(*ty)),
                Passing::Pieces(pieces) => {
                    parameters.extend(pieces.iter().map(|it| self.piece_type(it)))
                }
                Passing::Reference | Passing::Stack { .. } => {
                    parameters.push(self.context.pointer())
                }
            }
        }
        let result = match &plan.result.passing {
            Passing::Direct | Passing::Extended => self.value_type(plan.result.ty),
            Passing::Pieces(pieces) => match &pieces[..] {
                [only] => self.piece_type(only),
                _ => self
                    .context
                    .structure(&pieces.iter().map(|it| self.piece_type(it)).collect_vec()),
            },
            _ => self.context.void(),
        };
        result.function(&parameters, plan.named.is_some())
    }

    pub(super) fn piece_type(&self, piece: &Piece) -> llvm::Type<'c> {
        let unit = match piece.unit {
            Unit::Int { bytes } => self.bytes_type(bytes),
            Unit::Pointer => self.context.pointer(),
            Unit::Float(format) => self.context.float(format),
            Unit::IntVector { lane_bytes, lanes } => self.bytes_type(lane_bytes).vector(lanes),
            Unit::FloatVector { format, lanes } => self.context.float(format).vector(lanes),
            Unit::Scalable { lane_bytes, format } => format
                .map_or(self.bytes_type(lane_bytes), |format| self.context.float(format))
                .scalable_vector(GRANULE_BITS / 8 / lane_bytes as u32),
            Unit::Predicate => self.context.int(1).scalable_vector(GRANULE_BITS / 8),
        };
        piece.repeat.map_or(unit, |count| unit.array(count))
    }
}
