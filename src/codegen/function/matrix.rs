//! Matrix operations, as calls of `llvm.matrix.*` on flat vectors.
//!
//! The intrinsics are column-major. A row-major matrix is the column-major one of its transpose,
//! so under that layout each shape is swapped, and so are a product's operands.

use itertools::{Itertools, iproduct};

use super::{Address, FunctionEmitter};
use crate::{
    codegen::attributes::memory,
    dialect::{Contraction, MatrixLayout},
    llvm::{BinaryOp, FastMath, Opcode, Slot, Value},
    tree::{Expr, Reduction},
    types::{MatrixType, Type},
};

/// The rows and columns that the intrinsics see in a matrix laid out as `layout`.
fn shape(matrix: MatrixType, layout: MatrixLayout) -> [u32; 2] {
    match layout {
        MatrixLayout::ColumnMajor => [matrix.rows, matrix.columns],
        MatrixLayout::RowMajor => [matrix.columns, matrix.rows],
    }
}

fn matrix_of(ty: Type) -> MatrixType {
    ty.as_matrix().expect("sema checks the operands of a matrix operation")
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn layout(&self) -> MatrixLayout {
        self.unit.input.dialect.matrix_layout
    }

    /// The position in the flat vector where `part` starts, which is an element or a block.
    pub(super) fn matrix_index(
        &mut self,
        ty: Type<'t>,
        part: Type<'t>,
        row: &'t Expr<'t>,
        column: &'t Expr<'t>,
    ) -> Value<'c> {
        let MatrixType { rows, columns, .. } = matrix_of(ty);
        let (height, width) = part.as_matrix().map_or((1, 1), |it| (it.rows, it.columns));
        let sides = [(row, rows, height, "rows"), (column, columns, width, "columns")];
        let [row, column] = sides.map(|(written, count, taken, side)| {
            let index = self.value(written);
            self.check_index((index, written), (count - taken + 1).into(), || {
                let block = (taken > 1).then(|| format!(", for a block with {taken}"));
                format!("{}, which has {count} {side}{}", ty.quoted(), block.unwrap_or_default())
            });
            index
        });
        let (inner, outer) =
            if self.layout() == MatrixLayout::ColumnMajor { (row, column) } else { (column, row) };
        let stride = self.packed_stride(ty);
        let start = self.builder.binary(BinaryOp::Mul, outer, self.size(stride.into())).nsw();
        self.name(self.builder.binary(BinaryOp::Add, start, inner).nsw(), "index")
    }

    /// Without a mark, the matrix stage takes arithmetic on a small matrix for that on a vector.
    pub(super) fn mark_shape(&self, value: Value<'c>, ty: Type<'t>) {
        let is_arithmetic = matches!(value.opcode(), Some(Opcode::Binary(_) | Opcode::FNeg))
            || value.intrinsic_name() == Some("llvm.fmuladd");
        if let Some(matrix) = ty.as_matrix().filter(|_| is_arithmetic) {
            let sizes =
                shape(matrix, self.layout()).map(|it| self.context.const_i32(it).as_metadata());
            value.set_metadata("mcc.shape", self.context.metadata_node(&sizes));
        }
    }

    pub(super) fn matrix_product(
        &mut self,
        left: &'t Expr<'t>,
        right: &'t Expr<'t>,
        ty: Type<'t>,
    ) -> Value<'c> {
        let (mut a, mut b) = (self.value(left), self.value(right));
        if self.layout() == MatrixLayout::RowMajor {
            (a, b) = (b, a);
        }
        let [rows, columns] = shape(matrix_of(ty), self.layout());
        let [rows, inner, columns] =
            [rows, matrix_of(left.ty).columns, columns].map(|it| self.context.const_i32(it));
        let result = self.unit.value_type(ty);
        let overloads = [result, a.ty(), b.ty()];
        let product = self.builder.intrinsic(
            "llvm.matrix.multiply",
            &overloads,
            result,
            &[a, b, rows, inner, columns],
        );
        if self.float.rules.contraction == Contraction::Off {
            product
        } else {
            product.with_fast_math(FastMath::CONTRACT)
        }
    }

    pub(super) fn transpose(&mut self, matrix: &'t Expr<'t>) -> Value<'c> {
        let value = self.value(matrix);
        self.transposed(value, shape(matrix_of(matrix.ty), self.layout()))
    }

    fn transposed(&self, value: Value<'c>, shape: [u32; 2]) -> Value<'c> {
        let [rows, columns] = shape.map(|it| self.context.const_i32(it));
        self.name(
            self.builder.uniform_intrinsic("llvm.matrix.transpose", &[value, rows, columns]),
            "transposed",
        )
    }

    pub(super) fn identity(&self, ty: Type<'t>) -> Value<'c> {
        let [rows, columns] = shape(matrix_of(ty), self.layout());
        let element = self.unit.value_type(ty.element());
        let one = if element.is_int() { element.const_int(1) } else { element.const_float(1.0) };
        let at = |(column, row)| if row == column { one } else { element.zero() };
        Value::const_vector(&iproduct!(0..columns, 0..rows).map(at).collect_vec())
    }

    pub(super) fn repeat(&mut self, line: &'t Expr<'t>, ty: Type<'t>) -> Value<'c> {
        let [rows, columns] = shape(matrix_of(ty), self.layout());
        let [height, width] = shape(matrix_of(line.ty), self.layout());
        let value = self.value(line);
        if height * width == 1 {
            return self.builder.splat(self.builder.extract_lane(value, 0), rows * columns);
        }
        let source = |(column, row)| (column % width * height + row % height) as i32;
        let mask = iproduct!(0..columns, 0..rows).map(source).collect_vec();
        self.name(self.builder.permute(value, &mask), "repeated")
    }

    pub(super) fn join_blocks(&mut self, blocks: &[&'t Expr<'t>], ty: Type<'t>) -> Value<'c> {
        let call = self.stage_call("join", blocks, ty);
        self.name(call, "joined")
    }

    pub(super) fn reduce_matrix(
        &mut self,
        how: Reduction,
        matrix: &'t Expr<'t>,
        ty: Type<'t>,
    ) -> Value<'c> {
        let [float, signed, unsigned] = match how {
            Reduction::Sum => ["fadd", "add", "add"],
            Reduction::Largest => ["fmaximum", "smax", "umax"],
            Reduction::Smallest => ["fminimum", "smin", "umin"],
        };
        let integer = if ty.element().is_signed() { signed } else { unsigned };
        let operation = if ty.element().is_float() { float } else { integer };
        let call = self.stage_call(&format!("reduce.{operation}"), &[matrix], ty);
        self.name(call, "reduced")
    }

    /// For what LLVM has no intrinsic, calls a function that the matrix stage knows. It takes the
    /// operands, then the rows and columns of each, and last those of the result.
    fn stage_call(&mut self, name: &str, operands: &[&'t Expr<'t>], ty: Type<'t>) -> Value<'c> {
        let (values, result) =
            (operands.iter().map(|it| self.value(it)).collect_vec(), self.unit.value_type(ty));
        let types = operands.iter().map(|it| it.ty).chain([ty]);
        let sizes = types.flat_map(|it| shape(matrix_of(it), self.layout()));
        let arguments =
            values.iter().copied().chain(sizes.map(|it| self.context.const_i32(it))).collect_vec();
        let lanes = values.iter().map(|it| it.ty()).chain([result]).map(|it| it.lanes()).join(".");
        let name = format!("mcc.matrix.{name}.{lanes}.{}", result.scalar());
        let call = self.builder.intrinsic(&name, &[], result, &arguments);
        let attributes = [
            self.context.int_attribute("memory", memory::NONE),
            self.context.attribute("nounwind"),
            self.context.attribute("willreturn"),
        ];
        attributes.into_iter().for_each(|it| call.add_call_attribute(Slot::Function, it));
        call
    }

    /// A load builtin, where `layout` is the memory's.
    pub(super) fn strided_load(
        &mut self,
        layout: MatrixLayout,
        [pointer, stride]: [&'t Expr<'t>; 2],
        ty: Type<'t>,
    ) -> Value<'c> {
        let (from, stride) = (self.pointee(pointer), self.stride(stride, ty, layout));
        let value = self.load_columns(matrix_of(ty), layout, from, stride);
        self.laid_out(value, ty, layout, self.layout())
    }

    /// Changes the order of a matrix's elements. Any other value stays as it is.
    pub(super) fn laid_out(
        &self,
        value: Value<'c>,
        ty: Type<'t>,
        from: MatrixLayout,
        to: MatrixLayout,
    ) -> Value<'c> {
        let matrix = ty.as_matrix().filter(|_| from != to);
        matrix.map_or(value, |matrix| self.transposed(value, shape(matrix, from)))
    }

    /// A store builtin, where `layout` is the memory's.
    pub(super) fn strided_store(
        &mut self,
        layout: MatrixLayout,
        [matrix, pointer, stride]: [&'t Expr<'t>; 3],
    ) {
        let value =
            if layout == self.layout() { self.value(matrix) } else { self.transpose(matrix) };
        let (to, stride) = (self.pointee(pointer), self.stride(stride, matrix.ty, layout));
        self.store_columns(value, shape(matrix_of(matrix.ty), layout), to, stride);
    }

    fn stride(&mut self, written: &'t Expr<'t>, ty: Type<'t>, layout: MatrixLayout) -> Value<'c> {
        let stride = self.value(written);
        self.check_stride(stride, written, shape(matrix_of(ty), layout)[0]);
        stride
    }

    pub(super) fn packed_stride(&self, ty: Type<'t>) -> u32 {
        shape(matrix_of(ty), self.layout())[0]
    }

    pub(super) fn load_block(&self, ty: Type<'t>, from: Address<'c, 't>, stride: u32) -> Value<'c> {
        self.load_columns(matrix_of(ty), self.layout(), from, self.size(stride.into()))
    }

    pub(super) fn store_block(
        &self,
        value: Value<'c>,
        ty: Type<'t>,
        to: Address<'c, 't>,
        stride: u32,
    ) {
        self.store_columns(
            value,
            shape(matrix_of(ty), self.layout()),
            to,
            self.size(stride.into()),
        );
    }

    fn load_columns(
        &self,
        matrix: MatrixType<'t>,
        layout: MatrixLayout,
        from: Address<'c, 't>,
        stride: Value<'c>,
    ) -> Value<'c> {
        let ty = self.unit.value_type(matrix.element).vector(matrix.rows * matrix.columns);
        let arguments = self.access_arguments(from, stride, shape(matrix, layout));
        let load = self.builder.intrinsic(
            "llvm.matrix.column.major.load",
            &[ty, stride.ty()],
            ty,
            &arguments,
        );
        load.add_call_attribute(
            Slot::Parameter(0),
            self.context.int_attribute("align", from.align),
        );
        self.name(load, "loaded")
    }

    fn store_columns(
        &self,
        value: Value<'c>,
        shape: [u32; 2],
        to: Address<'c, 't>,
        stride: Value<'c>,
    ) {
        let arguments = [&[value], &self.access_arguments(to, stride, shape)[..]].concat();
        let (overloads, void) = ([value.ty(), stride.ty()], self.context.void());
        let store =
            self.builder.intrinsic("llvm.matrix.column.major.store", &overloads, void, &arguments);
        store.add_call_attribute(Slot::Parameter(1), self.context.int_attribute("align", to.align));
    }

    fn access_arguments(
        &self,
        address: Address<'c, 't>,
        stride: Value<'c>,
        shape: [u32; 2],
    ) -> [Value<'c>; 5] {
        let [rows, columns] = shape.map(|it| self.context.const_i32(it));
        [address.pointer, stride, self.context.const_bool(address.is_volatile), rows, columns]
    }
}
