//! Tries whether a rewrite is true, by computing both of its sides on edge and random inputs.
//!
//! The sides are computed here, by their definitions, so the verdict does not depend on the stage.

mod numbers;

use fastrand::Rng;
use itertools::Itertools;

use self::numbers::{Element, Number};
use crate::{
    builtins::{
        self,
        rewrite::{Action, Facts, LIBERTIES, Pattern, Rewrite},
    },
    diagnostics::{Diagnostic, Kind},
    support::HashMap,
};

/// For each type of element: how many cases are drawn, and how many that meet the condition are
/// computed, within a budget of operations on elements.
const DRAWS: u32 = 20_000;
const CASES: u32 = 500;
const BUDGET: usize = 2_000_000;

/// Sizes go up to the first, and up to the second around the numbers that the condition has.
const USUAL_SIZE: u32 = 6;
const LARGEST_SIZE: u32 = 257;

/// The relative difference that is put down to rounding, where a liberty allows that.
const TOLERANCE: f64 = 1e-9;

type Liberties = [bool; LIBERTIES.len()];

/// Its elements go row by row. A scalar has one.
#[derive(Clone)]
struct Matrix {
    size: Option<[u32; 2]>,
    elements: Vec<Number>,
}

impl Matrix {
    fn new(size: Option<[u32; 2]>, mut element: impl FnMut(u32, u32) -> Number) -> Self {
        let [rows, columns] = size.unwrap_or([1, 1]);
        let cells = (0..rows).cartesian_product(0..columns);
        Self { size, elements: cells.map(|(row, column)| element(row, column)).collect() }
    }

    fn at(&self, row: u32, column: u32) -> Number {
        self.elements[self.size.map_or(0, |[_, columns]| row * columns + column) as usize]
    }

    /// As an initializer in C.
    fn show(&self, element: Element) -> String {
        let Some([_, columns]) = self.size else { return element.show(self.elements[0]) };
        let row =
            |row: &[Number]| format!("{{{}}}", row.iter().map(|&it| element.show(it)).join(", "));
        format!("{{{}}}", self.elements.chunks(columns as usize).map(row).join(", "))
    }
}

/// One set of inputs, and what computing with them has met.
struct Case<'r> {
    rewrite: &'r Rewrite,
    facts: Facts,
    /// The type that results are rounded to.
    arithmetic: Element,
    inputs: Vec<Matrix>,
    is_finite: bool,
    work: usize,
}

/// Returns a summary of the cases in which the sides agreed, or the first in which they did not.
/// The error points at the rewrite if it `is_users`.
pub fn try_rewrite(rewrite: &Rewrite, is_users: bool) -> Result<String, Box<Diagnostic>> {
    let (name, span) = (&rewrite.name, is_users.then(|| builtins::span(rewrite.place)));
    let (mut total, mut tried) = (0, Vec::new());
    for element in Element::ALL {
        let count = try_element(rewrite, element, Liberties::default()).map_err(|lines| {
            let message = format!("the sides of '{name}' differ for {element} elements");
            let mut error = Diagnostic::new(Kind::Error, span, message);
            error.help = lines;
            error.help.extend(missing_liberties(rewrite, element));
            error
        })?;
        total += count;
        tried.extend((count > 0).then_some(element));
    }
    if total == 0 {
        let message = format!("the condition of '{name}' holds for none of the cases");
        let mut error = Diagnostic::new(Kind::Error, span, message);
        error.help(format!("they have up to {LARGEST_SIZE} rows and columns"));
        return Err(error.into());
    }
    Ok(format!("{name}: both sides agree in {total} cases, for {}\n", tried.iter().join(" ")))
}

/// Advice on the fewest liberties under which a rewrite that failed for floats would pass.
fn missing_liberties(rewrite: &Rewrite, element: Element) -> Option<String> {
    /// Positions in `LIBERTIES`, from the one that allows least.
    const MILDEST_FIRST: [usize; 4] = [2, 1, 3, 0];
    let mut choices = MILDEST_FIRST.into_iter().powerset().filter(|_| element.is_float);
    let enough = choices.find(|chosen| {
        let granted = std::array::from_fn(|at| chosen.contains(&at));
        try_element(rewrite, element, granted).is_ok_and(|count| count > 0)
    })?;
    let condition = enough.into_iter().map(|at| LIBERTIES[at]).join(" && ");
    Some(format!("the sides agree under the condition '{condition}'"))
}

/// Counts the cases that agree, or describes one that does not. Each has the `granted` liberties.
fn try_element(
    rewrite: &Rewrite,
    element: Element,
    granted: Liberties,
) -> Result<u32, Vec<String>> {
    let mut random = Rng::with_seed(1);
    let (mut count, mut work) = (0, 0);
    for draw in 0..DRAWS {
        // Small cases come first, since their differences are the easiest to read.
        let largest = (1 + draw / 40).min(USUAL_SIZE);
        let facts = draw_facts(rewrite, element, granted, largest, &mut random);
        if !rewrite.applies(&facts) {
            continue;
        }
        let mut case = Case::new(rewrite, facts, element, &mut random);
        let [left, right] = [&rewrite.from, &rewrite.to].map(|side| case.compute(side));
        if let Some(difference) = case.difference(element, &left, &right) {
            return Err(difference);
        }
        (count, work) = (count + 1, work + case.work);
        if count == CASES || work > BUDGET {
            break;
        }
    }
    Ok(count)
}

fn draw_facts(
    rewrite: &Rewrite,
    Element { bits, is_float }: Element,
    granted: Liberties,
    largest: u32,
    random: &mut Rng,
) -> Facts {
    let numbers = rewrite.condition.as_ref().map_or(&[][..], |it| &it.numbers);
    let mut drawn = HashMap::default();
    let mut draw = || match random.choice(numbers).filter(|_| random.bool()) {
        Some(&number) => {
            (number.min(LARGEST_SIZE) + random.u32(0..3)).clamp(2, LARGEST_SIZE + 1) - 1
        }
        None => random.u32(1..=largest),
    };
    let sizes = rewrite.sizes(|label| *drawn.entry(label).or_insert_with(&mut draw));
    let liberties = granted.map(|is_granted| is_float && (is_granted || random.u8(..3) == 0));
    Facts { bits, is_float, liberties, sizes }
}

impl<'r> Case<'r> {
    fn new(rewrite: &'r Rewrite, facts: Facts, element: Element, random: &mut Rng) -> Self {
        // Where rounding may change, only the algebra is judged, on numbers that hardly round.
        let is_loose = may_round_otherwise(rewrite, &facts);
        let is_tame = is_loose || random.bool();
        let mut number = || if is_tame { element.tame(random) } else { element.wild(random) };
        let inputs = rewrite.variables.iter().zip(&facts.sizes);
        let inputs = inputs.map(|(it, &size)| Matrix::new(it.sizes.map(|_| size), |_, _| number()));
        let inputs = inputs.collect();
        let arithmetic = if is_loose { Element::float(64) } else { element };
        Self { rewrite, facts, arithmetic, inputs, is_finite: true, work: 0 }
    }

    fn compute(&mut self, pattern: &Pattern) -> Matrix {
        let (size, element) = (self.rewrite.size_of(pattern, &self.facts.sizes), self.arithmetic);
        let result = match pattern {
            Pattern::Variable(at) => self.inputs[*at].clone(),
            Pattern::Number(number) => Matrix::new(None, |_, _| element.of(*number)),
            Pattern::Apply(action, operands) => {
                let operands = operands.iter().map(|it| self.compute(it)).collect_vec();
                let (a, b) = (&operands[0], &operands[operands.len() - 1]);
                let inner = a.size.map_or(1, |[_, columns]| columns);
                Matrix::new(size, |row, column| match *action {
                    Action::Transpose => a.at(column, row),
                    Action::Product => {
                        self.work += inner as usize;
                        let term = |k| element.apply(Action::Times, a.at(row, k), b.at(k, column));
                        (1..inner).fold(term(0), |sum, k| element.apply(Action::Add, sum, term(k)))
                    }
                    action => element.apply(action, a.at(row, column), b.at(row, column)),
                })
            }
        };
        self.work += result.elements.len();
        self.is_finite &= result.elements.iter().all(|it| it.real().is_finite());
        result
    }

    /// The lines that show the first element in which the sides differ, if the case counts.
    fn difference(&self, element: Element, left: &Matrix, right: &Matrix) -> Option<Vec<String>> {
        let [_, assumes_finite, ignores_zero_sign, _] = self.facts.liberties;
        let is_loose = may_round_otherwise(self.rewrite, &self.facts);
        if !self.is_finite && (assumes_finite || is_loose) {
            return None;
        }
        let scale = left.elements.iter().map(|it| it.real().abs()).fold(1.0, f64::max);
        let agree = |a: Number, b: Number| match (a, b) {
            (Number::Real(a), Number::Real(b)) if is_loose => (a - b).abs() <= TOLERANCE * scale,
            (Number::Real(a), Number::Real(b)) if a.is_nan() => b.is_nan(),
            (Number::Real(a), Number::Real(b)) if !ignores_zero_sign => a.to_bits() == b.to_bits(),
            _ => a == b,
        };
        let [rows, columns] = left.size?;
        let mut cells = (0..rows).cartesian_product(0..columns);
        let (row, column) =
            cells.find(|&(row, column)| !agree(left.at(row, column), right.at(row, column)))?;
        let inputs = self.rewrite.variables.iter().zip(&self.inputs);
        let inputs = inputs.map(|(it, value)| format!("{} = {}", it.name, value.show(element)));
        let [left, right] = [left, right].map(|side| element.show(side.at(row, column)));
        let outcome =
            format!("element [{row}][{column}] is {left} on the left, and {right} on the right");
        Some(inputs.chain([outcome]).collect())
    }
}

fn may_round_otherwise(rewrite: &Rewrite, facts: &Facts) -> bool {
    let [reorders, _, _, uses_reciprocal] = facts.liberties;
    reorders || uses_reciprocal && rewrite.from.divides()
}
