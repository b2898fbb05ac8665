//! What every stage shares: interned names, hash maps, limits and typo suggestions.

pub mod limits;
mod symbol;

use std::cmp::Reverse;

use itertools::Itertools;
pub use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
pub use symbol::Symbol;

/// The candidate that `typo` most likely meant, if any is close enough to be worth suggesting.
pub fn nearest<'a>(typo: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_TYPO: usize = 100;
    if typo.len() > LONGEST_TYPO {
        return None;
    }
    let tolerance = (typo.len() + 1) / 3;
    // Of two that are equally far, a slip that keeps the letters, or else the start, is likelier.
    let unlikelihood = |candidate: &str| {
        let shared_start = typo.bytes().zip(candidate.bytes()).take_while(|(a, b)| a == b).count();
        (!typo.bytes().sorted().eq(candidate.bytes().sorted()), Reverse(shared_start))
    };
    candidates
        .into_iter()
        .filter(|candidate| *candidate != typo && candidate.len().abs_diff(typo.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(typo, candidate), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, candidate)| (distance, unlikelihood(candidate), candidate))
        .map(|(_, candidate)| candidate)
}
