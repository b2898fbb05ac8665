//! Random matrix programs. Each expression is written twice: with matrix types, and as calls of
//! `reference.c`. Operands lie against guard pages, and the result may overlap one of them.

use fastrand::Rng;
use itertools::Itertools;

const ELEMENTS: [&str; 7] = ["float", "float", "double", "int", "int", "short", "long long"];
const NARROW: [&str; 3] = ["signed char", "unsigned char", "short"];
/// `reference.c` fills memory with 0, 1 and 2, and for signed types also their negatives.
const LARGEST_INPUT: f64 = 2.0;
/// Below this a `float` holds every integer, so that no order of additions changes a result.
const EXACT: f64 = (1 << 24) as f64;

type Shape = (u32, u32);

struct Expression {
    matrix: String,
    reference: String,
    /// No element has a greater magnitude.
    bound: f64,
}

/// One way to reach a matrix in memory.
struct Access {
    /// `None` is a plain pointer to the matrix type.
    builtin: Option<&'static str>,
    stride: String,
    /// Its `struct layout` in `reference.h`.
    layout: String,
}

struct Case<'r> {
    random: &'r mut Rng,
    element: &'static str,
    is_row_major: bool,
    longest_side: u32,
    /// The element and the layout of each operand.
    operands: Vec<(&'static str, String)>,
}

/// A header line, the cases and their table, with blank lines between them.
pub fn generate(seed: u64, count: usize, is_row_major: bool) -> String {
    let mut random = Rng::with_seed(seed);
    let mut case = |number: usize| loop {
        let element = ELEMENTS[random.usize(..ELEMENTS.len())];
        let longest_side = [4, 9, 18, 45][number % 4];
        let case =
            Case { random: &mut random, element, is_row_major, longest_side, operands: vec![] };
        if let Some(text) = case.text(number) {
            return text;
        }
    };
    let cases = (0..count).map(&mut case).join("\n\n");
    let table = (0..count).map(|number| format!("case_{number}, ")).join("");
    format!("#include \"reference.h\"\n\n{cases}\n\nvoid (*const cases[])(void) = {{{table}0}};\n")
}

impl Case<'_> {
    /// `None` if the values could be inexact.
    fn text(mut self, number: usize) -> Option<String> {
        let (element, shape) = (self.element, (self.side(), self.side()));
        let Expression { matrix, reference, bound } = self.expression(shape, 3);
        let (ty, result) = (self.matrix_type(element, shape), self.access(shape));
        let (statements, reference) = match self.random.u32(..4) {
            // A value is a snapshot: clearing an operand afterwards must not change it.
            0 => (format!("{ty} t = {matrix}; clear(p0);"), format!("then_clear({reference}, p0)")),
            1 => (
                format!(
                    "{ty} t = {matrix}; for (long i = 0; i < gap; i++) t = t + t - ({element})1;"
                ),
                format!("doubled_less_one({reference}, GAP)"),
            ),
            _ => (format!("{ty} t = {matrix};"), reference),
        };
        let store = match result.builtin {
            Some(order) => format!("{order}_store(t, out, {})", result.stride),
            None => format!("*({ty} *)out = t"),
        };
        let overlaps = self.operands[0].0 == element && self.random.u32(..3) == 0;
        let place = |(index, (element, layout)): (usize, &(&str, String))| {
            format!("  {element} *p{index} = place({index}, KIND({element}), {layout});\n")
        };
        let numbered = || self.operands.iter().enumerate();
        let parameters = numbered().map(|(index, (ty, _))| format!("{ty} *p{index}")).join(", ");
        let arguments = numbered().map(|(index, _)| format!("p{index}")).join(", ");
        let places = numbered().map(place).join("");
        let (arena, layout) = (if overlaps { 0 } else { self.operands.len() }, result.layout);
        let text = format!(
            "__attribute__((noinline)) void kernel_{number}({element} *out, long gap, {parameters}) {{\n  \
             {statements}\n  {store};\n}}\n\
             static void case_{number}(void) {{\n{places}  \
             {element} *out = place({arena}, KIND({element}), {layout});\n  \
             expect({reference}, out, KIND({element}), {layout});\n  \
             kernel_{number}(out, GAP, {arguments});\n}}"
        );
        (16.0 * bound < EXACT).then_some(text)
    }

    fn side(&mut self) -> u32 {
        if self.random.u32(..8) == 0 { 1 } else { self.random.u32(1..=self.longest_side) }
    }

    fn matrix_type(&self, element: &str, (rows, columns): Shape) -> String {
        format!("MATRIX({element}, {rows}, {columns})")
    }

    fn expression(&mut self, (rows, columns): Shape, depth: u32) -> Expression {
        let (element, choice) = (self.element, if depth == 0 { 0 } else { self.random.u32(..10) });
        match choice {
            0 | 1 => self.load(element, (rows, columns)),
            2 => {
                let Expression { matrix, reference, bound } =
                    self.expression((columns, rows), depth - 1);
                let matrix = format!("__builtin_matrix_transpose({matrix})");
                Expression { matrix, reference: format!("transpose({reference})"), bound }
            }
            3 => {
                let Expression { matrix, reference, bound } =
                    self.expression((rows, columns), depth - 1);
                let matrix = format!("(({element})-3 * {matrix})");
                Expression {
                    matrix,
                    reference: format!("scale({reference}, -3)"),
                    bound: 3.0 * bound,
                }
            }
            4 | 5 => {
                let [a, b] = [(); 2].map(|()| self.expression((rows, columns), depth - 1));
                let sign = if self.random.bool() { '+' } else { '-' };
                Expression {
                    matrix: format!("({} {sign} {})", a.matrix, b.matrix),
                    reference: format!("sum({}, scale({}, {sign}1))", a.reference, b.reference),
                    bound: a.bound + b.bound,
                }
            }
            _ => {
                let (length, widens) = (self.side(), element == "int" && self.random.bool());
                let [a, b] = [(rows, length), (length, columns)].map(|shape| match widens {
                    true => self.widened(shape),
                    false => self.expression(shape, depth - 1),
                });
                Expression {
                    matrix: format!("({} * {})", a.matrix, b.matrix),
                    reference: format!("product({}, {})", a.reference, b.reference),
                    bound: a.bound * b.bound * f64::from(length),
                }
            }
        }
    }

    fn widened(&mut self, shape: Shape) -> Expression {
        let narrow = NARROW[self.random.usize(..NARROW.len())];
        let load = self.load(narrow, shape);
        Expression {
            matrix: format!("({}){}", self.matrix_type("int", shape), load.matrix),
            ..load
        }
    }

    fn load(&mut self, element: &'static str, shape @ (rows, columns): Shape) -> Expression {
        let (Access { builtin, stride, layout }, index) = (self.access(shape), self.operands.len());
        let matrix = match builtin {
            Some(order) => format!("{order}_load(p{index}, {rows}, {columns}, {stride})"),
            None => format!("(*({} *)p{index})", self.matrix_type(element, shape)),
        };
        let reference = format!("load(p{index}, KIND({element}), {layout})");
        self.operands.push((element, layout));
        Expression { matrix, reference, bound: LARGEST_INPUT }
    }

    fn access(&mut self, (rows, columns): Shape) -> Access {
        let (builtin, by_rows) = match self.random.u32(..5) {
            0 => (Some("COLUMN_MAJOR"), false),
            1 => (Some("ROW_MAJOR"), true),
            _ => (None, self.is_row_major),
        };
        let packed = if by_rows { columns } else { rows };
        let gap = builtin.map_or("0", |_| ["0", "2", "gap"][self.random.usize(..3)]);
        let layout = format!(
            "LAYOUT({rows}, {columns}, {packed} + {}, {})",
            gap.to_uppercase(),
            u8::from(by_rows)
        );
        Access { builtin, stride: format!("{packed} + {gap}"), layout }
    }
}
