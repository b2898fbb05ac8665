//! The inputs on which `--check-builtin` tries a builtin. They are the same in every run.

use fastrand::Rng;
use itertools::Itertools;

use super::{lane, record::Layout};
use crate::builtins::{Element, Prototype, float_format};

const SEED: u64 = 1;
const MOST_CALLS: usize = 10_000;
const MOST_BYTES: usize = 32 << 20;
const MOST_VARIANTS: usize = 128;

/// The sets of immediates to try: all that are allowed, or else the extremes and a sample.
/// Each has a value for every parameter.
pub fn immediates(builtin: &Prototype) -> Vec<Vec<i128>> {
    const MOST_OF_ONE: usize = 256;
    const MOST_TRIES: usize = 1 << 16;
    let mut random = Rng::with_seed(SEED);
    let choices = builtin.parameters.iter().map(|parameter| {
        let Some(range) = parameter.immediate.as_ref().map(|it| it.range.clone()) else {
            return vec![0];
        };
        let others = (0..MOST_OF_ONE).map(|_| random.i64(range.clone())).collect_vec();
        let values = [*range.start(), *range.end()]
            .into_iter()
            .chain(range.take(2 * MOST_OF_ONE))
            .chain(others);
        values.map(i128::from).unique().collect()
    });
    let all = choices.collect_vec().into_iter().multi_cartesian_product().take(MOST_TRIES);
    let mut allowed = all.filter(|values| builtin.objection(values).is_none()).collect_vec();
    if allowed.len() > MOST_VARIANTS {
        random.shuffle(&mut allowed[2..]);
        allowed.truncate(MOST_VARIANTS);
    }
    allowed.into_iter().pad_using(1, |_| builtin.sample_immediates()).collect()
}

/// The records, one after another. First, each argument has one edge value in all its lanes, in
/// every combination. After that, each lane is an edge value or a random one.
pub fn records(layout: &Layout, variants: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(SEED);
    let edges = layout.inputs().map(|field| edges(field.element)).collect_vec();
    let count = MOST_CALLS.min(MOST_BYTES / layout.size).max(1);
    let combinations = edges.iter().try_fold(variants, |all, one| all.checked_mul(one.len()));
    let combinations = combinations.filter(|&all| all <= count / 2);
    let mut records = Vec::new();
    for call in 0..count {
        let is_uniform = call < combinations.unwrap_or(count / 2);
        // The call's number counts through the combinations, unless there are too many.
        let mut digits = call / variants;
        let choose = |values: &Vec<u128>| {
            let digit = if combinations.is_some() { digits } else { random.usize(..) };
            digits /= values.len();
            values[digit % values.len()]
        };
        let chosen = edges.iter().map(choose).collect_vec();
        records.extend(layout.record(call % variants, |index, field, _| match is_uniform {
            true => chosen[index],
            false if random.u8(..4) == 0 => edges[index][random.usize(..edges[index].len())],
            false => any(field.element, &mut random),
        }));
    }
    records
}

fn edges(element: Element) -> Vec<u128> {
    let Some(format) = float_format(element) else {
        let (max, bits) =
            ((u128::MAX >> 1 >> (u128::BITS - element.bits)) as i128, i128::from(element.bits));
        let root = 1 << (element.bits / 2);
        let numbers = [
            0,
            1,
            -1,
            2,
            -2,
            max,
            !max,
            max - 1,
            -max,
            max / 2 + 1,
            bits - 1,
            bits,
            -bits,
            root - 1,
            root,
        ];
        return numbers
            .into_iter()
            .map(|number| lane::of_integer(number, element))
            .unique()
            .collect();
    };
    let reals = [0.0, 1.0, 0.5, 2.5, 2f64.powi(31), f64::INFINITY];
    let positive =
        reals.map(|real| lane::of_real(real, format)).into_iter().chain(lane::extremes(format));
    let signed = positive.flat_map(|bits| [bits, bits | 1 << (element.bits - 1)]);
    signed.chain([lane::of_real(f64::NAN, format)]).unique().collect()
}

/// Half of the values are small, since indices, counts and most real data are.
fn any(element: Element, random: &mut Rng) -> u128 {
    match float_format(element) {
        // Not every pattern of x87's 80 bits is a number.
        Some(format) if element.bits > 64 => lane::of_real(f64::from_bits(random.u64(..)), format),
        _ if random.bool() => random.u128(..),
        Some(format) => lane::of_real((random.f64() - 0.5) * 2f64.powi(random.i32(0..12)), format),
        None => (random.i128(..) >> (u128::BITS - random.u32(1..=element.bits))) as u128,
    }
}
