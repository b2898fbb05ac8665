//! The flags of matrix types and the matrix stage.

use crate::{
    dialect::MatrixLayout,
    driver::options::{
        flag::{Effect::*, Flag},
        values::{self as read, choose},
    },
    matrix::Loops,
};

#[rustfmt::skip]
pub const MATRICES: &[Flag] = &[
    Flag("-fmatrix-memory-layout=<order>", "column-major (the default) or row-major",
        Text(|o, order| choose(order, &[
            ("column-major", MatrixLayout::ColumnMajor), ("row-major", MatrixLayout::RowMajor),
        ]).map(|layout| o.dialect.matrix_layout = layout))),
    Flag("-f[no-]lower-matrix", "Lower the llvm.matrix.* calls (on)",
        Toggle(|o, on| o.keeps_matrices = !on)),
    Flag("-f[no-]matrix-fusion", "Fuse a product with its loads, sums and store (on)",
        Toggle(|o, on| o.matrix.fuse = on)),
    Flag("-fmatrix-tile=<rows>x<columns>", "Override the estimator's tile", Text(read::tile)),
    Flag("-fmatrix-loops=<when>", "Loop over tiles, or unroll: auto, always or never",
        Text(|o, when| choose(when, &[
            ("auto", Loops::Auto), ("always", Loops::Always), ("never", Loops::Never),
        ]).map(|loops| o.matrix.loops = loops))),
    Flag("-Rpass=<regex>", "Report what lower-matrix-intrinsics did",
        Text(|o, text| read::pattern(text).map(|regex| o.remarks.passed = Some(regex)))),
    Flag("-Rpass-missed=<regex>", "Report why it did not fuse a product",
        Text(|o, text| read::pattern(text).map(|regex| o.remarks.missed = Some(regex)))),
    Flag("-f[no-]save-optimization-record, -fsave-optimization-record=yaml",
        "Write the remarks to a .opt.yaml file", Toggle(|o, on| o.remarks.saves_record = on)),
    Flag("-foptimization-record-file=<file>", "Write them to this file", Path(|o, path| {
        (o.remarks.saves_record, o.remarks.record_path) = (true, Some(path.into()));
    })),
];
