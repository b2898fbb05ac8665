//! The value of one lane, as bits and as text, and tables of such values.

use std::fmt;

use itertools::Itertools;
use rustc_apfloat::{
    Float, FloatConvert,
    ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended},
};
use serde_json::{Value, json};

use crate::{
    builtins::{Element, Kind, float_format},
    target::FloatFormat,
};

/// Evaluates `$body` with `$float` as the type that computes in `$format`.
macro_rules! in_format {
    ($format:expr, $float:ident => $body:expr) => {
        match $format {
            FloatFormat::Half => {
                type $float = Half;
                $body
            }
            FloatFormat::BFloat => {
                type $float = BFloat;
                $body
            }
            FloatFormat::Single => {
                type $float = Single;
                $body
            }
            FloatFormat::Double => {
                type $float = Double;
                $body
            }
            FloatFormat::X87 => {
                type $float = X87DoubleExtended;
                $body
            }
            FloatFormat::Quad => {
                type $float = Quad;
                $body
            }
        }
    };
}

/// The low bits of `number` that an element holds.
pub fn of_integer(number: i128, element: Element) -> u128 {
    number as u128 & u128::MAX >> (u128::BITS - element.bits)
}

/// The bits of the nearest value in a format.
pub fn of_real(real: f64, format: FloatFormat) -> u128 {
    let double = Double::from_bits(real.to_bits().into());
    in_format!(format, F => FloatConvert::<F>::convert(double, &mut false).value.to_bits())
}

/// The bits of a format's least number above zero, its least normal one, and its greatest.
pub fn extremes(format: FloatFormat) -> [u128; 3] {
    in_format!(format, F => [F::SMALLEST, F::smallest_normalized(), F::largest()].map(F::to_bits))
}

fn to_real(bits: u128, format: FloatFormat) -> f64 {
    let double: Double = in_format!(format, F => F::from_bits(bits).convert(&mut false).value);
    f64::from_bits(double.to_bits() as u64)
}

/// Whether two lanes hold the same. Machines differ in which NaN they give, so any will do.
pub fn are_same(first: u128, second: u128, element: Element) -> bool {
    let is_nan = |bits| float_format(element).is_some_and(|format| to_real(bits, format).is_nan());
    first == second || is_nan(first) && is_nan(second)
}

pub fn text(bits: u128, element: Element) -> String {
    let unused = u128::BITS - element.bits;
    match (element.kind, float_format(element)) {
        (_, Some(format)) if element.bits <= 32 => format!("{:?}", to_real(bits, format) as f32),
        (_, Some(FloatFormat::Double)) => format!("{:?}", f64::from_bits(bits as u64)),
        (_, Some(format)) => in_format!(format, F => F::from_bits(bits).to_string()),
        (Kind::Signed, _) => ((bits as i128) << unused >> unused).to_string(),
        (Kind::Poly | Kind::MFloat, _) => format!("{bits:#x}"),
        _ => bits.to_string(),
    }
}

/// Values side by side, with a column for each lane.
#[derive(Default)]
pub struct Table {
    /// Each has a title. An empty cell is left blank.
    pub rows: Vec<(String, Vec<String>)>,
}

impl Table {
    pub fn json(&self) -> Value {
        self.rows.iter().map(|(name, lanes)| json!({ "name": name, "lanes": lanes })).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const WIDTH: usize = 110;
        let lanes = self.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let heading = ("lane".to_owned(), (0..lanes).map(|lane| lane.to_string()).collect_vec());
        let rows = (lanes > 1).then_some(&heading).into_iter().chain(&self.rows).collect_vec();
        let margin = rows.iter().map(|(title, _)| title.chars().count()).max().unwrap_or(0);
        let width =
            |lane| rows.iter().filter_map(|(_, cells)| cells.get(lane)).map(String::len).max();
        let widths = (0..lanes).map(|lane| 2 + width(lane).unwrap_or(0)).collect_vec();
        // A long vector goes on in further blocks, whose lengths are a power of two.
        let fits =
            |count| widths.chunks(count).all(|it| margin + it.iter().sum::<usize>() <= WIDTH);
        let per_block = [32, 16, 8, 4, 2].into_iter().find(|&count| fits(count)).unwrap_or(1);
        for start in (0..lanes).step_by(per_block) {
            f.write_str(if start > 0 { "\n" } else { "" })?;
            for (title, cells) in &rows {
                let cells = cells.iter().zip(&widths).skip(start).take(per_block);
                let cells: String = cells.map(|(cell, &width)| format!("{cell:>width$}")).collect();
                if !cells.trim().is_empty() {
                    writeln!(f, "{title:margin$}{}", cells.trim_end())?;
                }
            }
        }
        Ok(())
    }
}
