//! The attributes that make another type of a scalar: vectors, matrices and machine modes.

use super::attribute::plain;
use crate::{
    sema::{Checked, Reported, Sema},
    source::Span,
    support::{Symbol, limits::MATRIX_ELEMENTS},
    syntax::ast,
    target::FloatFormat,
    types::{FloatRank, Type, TypeKind, VectorFlavor},
};

/// Larger vectors would only be split into scalars, very slowly.
const MOST_LANES: i128 = 1024;

#[derive(Clone, Copy)]
pub enum Shape {
    VectorBytes(i128),
    VectorLanes(i128, VectorFlavor),
    Matrix(u32, u32),
    Scalable {
        lanes: i128,
        parts: i128,
    },
    Opaque(Symbol),
    FixedLength(i128),
    Mode(Symbol),
    /// The attribute had an error.
    Invalid,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn reshape(&mut self, ty: Type<'t>, shape: Shape, span: Span) -> Checked<Type<'t>> {
        let scalar = ty.unqualified();
        let reshaped = match shape {
            Shape::VectorBytes(bytes) => {
                let size = i128::from(scalar.size().max(1));
                if bytes % size != 0 {
                    let message = format!(
                        "vector size {bytes} is not a multiple of the size of {}",
                        scalar.quoted()
                    );
                    return self.fail(span, message);
                }
                self.vector_type(scalar, bytes / size, VectorFlavor::Gnu, span)?
            }
            Shape::VectorLanes(lanes, flavor) => self.vector_type(scalar, lanes, flavor, span)?,
            Shape::Matrix(rows, columns) => self.matrix_type(scalar, rows, columns, span)?,
            Shape::Scalable { lanes, parts } => self.scalable_type(scalar, lanes, parts, span)?,
            Shape::Opaque(name) => self.opaque_type(scalar, name, span)?,
            Shape::FixedLength(bits) => self.fixed_length_type(scalar, bits, span)?,
            Shape::Mode(mode) => self.mode_type(scalar, plain(&mode), span)?,
            Shape::Invalid => return Err(Reported),
        };
        Ok(self.types.qualify(reshaped, ty.qualifiers()))
    }

    pub(in crate::sema) fn vector_type(
        &mut self,
        element: Type<'t>,
        lanes: i128,
        flavor: VectorFlavor,
        span: Span,
    ) -> Checked<Type<'t>> {
        let is_padded = element.as_float().is_some_and(|float| float.format == FloatFormat::X87);
        if is_padded || !(is_number(element) || element.kind() == TypeKind::Mfp8) {
            return self.fail(span, format!("invalid vector element type {}", element.quoted()));
        }
        if !(1..=MOST_LANES).contains(&lanes) {
            return self
                .fail(span, format!("a vector must have 1 to {MOST_LANES} lanes, not {lanes}"));
        }
        let vector = self.types.vector(element, lanes as u32, flavor);
        if vector.as_vector().is_some_and(|vector| vector.is_neon())
            && !matches!(vector.size(), 8 | 16)
        {
            return self.fail(span, "a NEON vector must have 64 or 128 bits");
        }
        Ok(vector)
    }

    pub(in crate::sema) fn matrix_type(
        &mut self,
        element: Type<'t>,
        rows: u32,
        columns: u32,
        span: Span,
    ) -> Checked<Type<'t>> {
        if !is_number(element) {
            self.error(span, format!("invalid matrix element type {}", element.quoted()))
                .help("a matrix holds integers or floating-point numbers");
            return Err(Reported);
        }
        Ok(self.types.matrix(element, rows, columns))
    }

    pub(in crate::sema) fn matrix_dimensions(
        &mut self,
        rows: &ast::Expr,
        columns: &ast::Expr,
    ) -> Checked<(u32, u32)> {
        let mut dimension =
            |count: &ast::Expr, what: &str| match self.integer_constant(count, what)? {
                value @ ..=0 => {
                    self.fail(count.span, format!("{what} must be at least 1, not {value}"))
                }
                value => Ok(value),
            };
        let row_count = dimension(rows, "a matrix's row count")?;
        let column_count = dimension(columns, "a matrix's column count")?;
        if row_count.saturating_mul(column_count) > MATRIX_ELEMENTS.into() {
            return Err(self.too_many_elements(
                row_count,
                column_count,
                self.sources.join(rows.span, columns.span),
            ));
        }
        Ok((row_count as u32, column_count as u32))
    }

    pub(in crate::sema) fn too_many_elements(
        &mut self,
        rows: i128,
        columns: i128,
        span: Span,
    ) -> Reported {
        self.error(
            span,
            format!("a {rows}x{columns} matrix exceeds the limit of {MATRIX_ELEMENTS} elements"),
        );
        Reported
    }

    fn mode_type(&mut self, ty: Type<'t>, mode: &str, span: Span) -> Checked<Type<'t>> {
        let abi = self.types.abi();
        let bytes = match mode {
            "QI" | "byte" => Some(1),
            "HI" => Some(2),
            "SI" => Some(4),
            "DI" => Some(8),
            "TI" if abi.has_int128() => Some(16),
            "word" | "pointer" | "unwind_word" => Some(abi.pointer_bytes),
            _ => None,
        };
        let rank =
            match (mode.strip_suffix(if ty.is_complex() { 'C' } else { 'F' }), abi.long_double) {
                (Some("H"), _) => Some(FloatRank::Float16),
                (Some("S"), _) => Some(FloatRank::Float),
                (Some("D"), _) => Some(FloatRank::Double),
                (Some("X"), FloatFormat::X87) | (Some("T"), FloatFormat::Quad) => {
                    Some(FloatRank::LongDouble)
                }
                (Some("T"), _) if abi.has_float128 => Some(FloatRank::Float128),
                _ => None,
            };
        match (bytes, rank.map(|rank| self.types.float(rank))) {
            (Some(bytes), _) if ty.is_integer() => {
                Ok(self.types.int_of_size(bytes, ty.is_signed()))
            }
            (_, Some(float)) if ty.is_float() => Ok(float),
            (_, Some(float)) if ty.is_complex() => Ok(self.types.get(TypeKind::Complex(float))),
            _ => self
                .fail(span, format!("machine mode '{mode}' is not supported for {}", ty.quoted())),
        }
    }
}

fn is_number(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Int(int) => !ty.has_spare_bits() && !int.is_wide(),
        kind => matches!(kind, TypeKind::Float(_)),
    }
}
