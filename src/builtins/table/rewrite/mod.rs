//! A `rewrite`: two matrix expressions that are equal, and the condition under which they are.

mod read;
mod sizes;

pub use read::Written;

use super::{Place, constant::Constant, syntax::Name};

#[derive(Debug)]
pub struct Rewrite {
    pub place: Place,
    pub name: Name,
    /// Both sides as they are written, on one line.
    pub text: String,
    pub variables: Vec<Variable>,
    pub from: Pattern,
    pub to: Pattern,
    pub condition: Option<Condition>,
}

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    /// For a matrix, labels of its rows and of its columns. Sizes with one label are equal
    /// wherever the rewrite applies. A scalar has none.
    pub sizes: Option<[usize; 2]>,
}

#[derive(Debug)]
pub enum Pattern {
    /// By its position among the variables.
    Variable(usize),
    Number(f64),
    Apply(Action, Vec<Pattern>),
}

/// A scalar operand stands for a matrix that is filled with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Add,
    Subtract,
    /// Element by element.
    Times,
    /// Element by element.
    Over,
    Negate,
    Product,
    Transpose,
}

#[derive(Debug)]
pub struct Condition {
    pub text: String,
    /// Its immediates are the numbers that [`Facts::list`] gives.
    test: Constant,
    /// The numbers that it mentions, around which it may change its verdict.
    pub numbers: Vec<u32>,
}

/// What a compilation allows on floating-point numbers, by its name in a condition.
pub const LIBERTIES: [&str; 4] =
    ["may_reorder", "may_assume_finite", "may_ignore_zero_sign", "may_use_reciprocal"];

/// What a condition can ask about a place where the left side matches.
#[derive(Clone, Debug)]
pub struct Facts {
    pub bits: u32,
    pub is_float: bool,
    /// Which of [`LIBERTIES`] hold. Integers have them all.
    pub liberties: [bool; LIBERTIES.len()],
    /// The rows and columns of each variable.
    pub sizes: Vec<[u32; 2]>,
}

impl Facts {
    const BITS: usize = 0;
    const IS_FLOAT: usize = 1;
    const LIBERTIES: usize = 2;
    const SIZES: usize = Self::LIBERTIES + LIBERTIES.len();

    fn list(&self) -> Vec<i128> {
        let liberties = self.liberties.map(|holds| u32::from(holds || !self.is_float));
        let numbers = [self.bits, self.is_float.into()].into_iter().chain(liberties);
        numbers.chain(self.sizes.concat()).map(i128::from).collect()
    }
}

impl Rewrite {
    /// Whether it is only for floating-point elements. Integers reach the matrix stage without
    /// the sign that a division needs.
    pub fn needs_floats(&self) -> bool {
        self.from.needs_floats() || self.to.needs_floats()
    }

    pub fn applies(&self, facts: &Facts) -> bool {
        let holds = |it: &Condition| it.test.evaluate(&facts.list(), 0).is_some_and(|n| n != 0);
        (facts.is_float || !self.needs_floats()) && self.condition.iter().all(holds)
    }

    /// The sizes of the variables, given the size that each label stands for.
    pub fn sizes(&self, mut size_of: impl FnMut(usize) -> u32) -> Vec<[u32; 2]> {
        self.variables.iter().map(|it| it.sizes.map_or([1, 1], |it| it.map(&mut size_of))).collect()
    }

    /// The rows and columns of one of its patterns, or nothing for a scalar.
    pub fn size_of(&self, pattern: &Pattern, sizes: &[[u32; 2]]) -> Option<[u32; 2]> {
        let (action, operands) = match pattern {
            Pattern::Variable(at) => return self.variables[*at].sizes.map(|_| sizes[*at]),
            Pattern::Number(_) => return None,
            Pattern::Apply(action, operands) => (action, operands),
        };
        let mut matrices = operands.iter().filter_map(|operand| self.size_of(operand, sizes));
        let [rows, columns] = matrices.next()?;
        Some(match action {
            Action::Transpose => [columns, rows],
            Action::Product => [rows, matrices.next()?[1]],
            _ => [rows, columns],
        })
    }
}

impl Pattern {
    /// Whether it has neither a product nor a transpose.
    pub fn is_element_wise(&self) -> bool {
        !self.has(&|part| matches!(part, Self::Apply(Action::Product | Action::Transpose, _)))
    }

    pub fn divides(&self) -> bool {
        self.has(&|part| matches!(part, Self::Apply(Action::Over, _)))
    }

    fn needs_floats(&self) -> bool {
        self.divides() || self.has(&|part| matches!(part, Self::Number(it) if it.fract() != 0.0))
    }

    fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || matches!(self, Self::Apply(_, parts) if parts.iter().any(|it| it.has(test)))
    }
}
