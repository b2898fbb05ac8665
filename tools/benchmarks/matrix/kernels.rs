//! The kernels. One expression serves C and Eigen, through the macros of `kernel.c` and `eigen.cpp`.

use std::fmt;

/// `C = expression`, where `C` is `m` by `n` and each sum has `k` terms.
#[derive(Clone, Copy)]
pub struct Kernel {
    element: &'static str,
    form: Form,
    m: u32,
    k: u32,
    n: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Product,
    LeftTransposed,
    RightTransposed,
    Gemm,
    Covariance,
    /// `int` results from `signed char` operands.
    Widening,
}

pub const fn kernel(element: &'static str, form: Form, [m, k, n]: [u32; 3]) -> Kernel {
    Kernel { element, form, m, k, n }
}

pub const KERNELS: &[Kernel] = &[
    kernel("float", Form::Product, [3; 3]),
    kernel("float", Form::Product, [4; 3]),
    kernel("float", Form::Product, [8; 3]),
    kernel("float", Form::Product, [15; 3]),
    kernel("float", Form::Product, [32; 3]),
    kernel("float", Form::Product, [128; 3]),
    kernel("float", Form::Product, [5, 7, 3]),
    kernel("float", Form::Product, [32, 32, 1]),
    kernel("double", Form::Product, [4; 3]),
    kernel("double", Form::Product, [16; 3]),
    kernel("double", Form::Product, [64; 3]),
    kernel("double", Form::Product, [23, 17, 9]),
    kernel("float", Form::LeftTransposed, [16; 3]),
    kernel("double", Form::RightTransposed, [12; 3]),
    kernel("float", Form::Gemm, [24; 3]),
    kernel("double", Form::Covariance, [6; 3]),
    kernel("double", Form::Covariance, [15; 3]),
    kernel("int", Form::Product, [16; 3]),
    kernel("int", Form::Widening, [16, 32, 16]),
];

impl Kernel {
    pub fn multiplications(&self) -> u32 {
        self.m * self.k * self.n
    }

    pub fn is_integer(&self) -> bool {
        self.element == "int"
    }

    /// Whether libxsmm has it.
    pub fn is_plain_product(&self) -> bool {
        self.form == Form::Product && !self.is_integer()
    }

    pub fn macros(&self) -> Vec<String> {
        let Self { element, form, m, k, n } = *self;
        let (expression, a, b) = match form {
            Form::Product => ("TIMES(A, B)", (m, k), (k, n)),
            Form::LeftTransposed => ("TIMES(TRANSPOSE(A), B)", (k, m), (k, n)),
            Form::RightTransposed => ("TIMES(A, TRANSPOSE(B))", (m, k), (n, k)),
            Form::Gemm => ("3 * TIMES(A, B) - C", (m, k), (k, n)),
            Form::Covariance => ("TIMES(TIMES(A, B), TRANSPOSE(A)) + B", (m, k), (k, k)),
            Form::Widening => ("TIMES(WIDE_A, WIDE_B)", (m, k), (k, n)),
        };
        vec![
            format!("-DEXPRESSION={expression}"),
            format!("-DOPERAND={}", if form == Form::Widening { "signed char" } else { element }),
            format!("-DRESULT={element}"),
            format!("-DA_SHAPE={},{}", a.0, a.1),
            format!("-DB_SHAPE={},{}", b.0, b.1),
            format!("-DC_SHAPE={m},{n}"),
            format!("-DSIZES={m},{n},{k}"),
        ]
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { element, form, m, k, n } = *self;
        let (element, expression) = match form {
            Form::Product => (element, "AB"),
            Form::LeftTransposed => (element, "A'B"),
            Form::RightTransposed => (element, "AB'"),
            Form::Gemm => (element, "3AB - C"),
            Form::Covariance => (element, "ABA' + B"),
            Form::Widening => ("int8", "AB"),
        };
        write!(f, "{expression}, {element} {m}x{k}x{n}")
    }
}
