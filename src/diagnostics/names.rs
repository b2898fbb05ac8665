//! What a name after `-W` stands for. The names and their groups are those of clang 22.

use std::cmp::Ordering;

use strum::IntoEnumIterator;

use super::{Warning, warning::Enablement};
use crate::support::nearest;

/// Sorted lines. Each has a name, and then the names that it also covers.
const NAMES: &str = include_str!("warning-names.txt");

/// mcc refuses the flags that clang would warn of under these names, so nothing escapes them.
const REFUSED_ANYWAY: [&str; 2] =
    ["ignored-optimization-argument", "invalid-command-line-argument"];

/// Whether `-W{name}` is accepted.
pub fn is_warning_name(name: &str) -> bool {
    members(name).is_some()
}

/// Whether `name` is known, but mcc finds nothing that it stands for.
pub(super) fn is_unchecked(name: &str) -> bool {
    members(name).is_some_and(|it| it.is_empty()) && !REFUSED_ANYWAY.contains(&name)
}

/// The warnings that `name` stands for, if it is known.
pub(super) fn members(name: &str) -> Option<Vec<Warning>> {
    let name = match name {
        "everything" => return Some(Warning::iter().collect()),
        "pedantic" => {
            return Some(
                Warning::iter().filter(|it| it.enablement() == Enablement::Pedantic).collect(),
            );
        }
        "" => "extra",
        _ if name.starts_with("frame-larger-than=") => "frame-larger-than",
        _ if name.starts_with("larger-than=") || name.starts_with("undef-prefix=") => {
            return Some(Vec::new());
        }
        _ => name,
    };
    let (own, covered) = (name.parse::<Warning>().ok(), covered_by(name));
    let others = covered.iter().flat_map(|names| names.split_whitespace().filter_map(members));
    (own.is_some() || covered.is_some()).then(|| others.flatten().chain(own).collect())
}

/// The rest of the line of `name`. The text is bisected as it is, so no index has to be built.
fn covered_by(name: &str) -> Option<&'static str> {
    let mut lines = NAMES;
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].rfind('\n').map_or(0, |end| end + 1);
        let (line, later) = lines[start..].split_once('\n')?;
        let (found, covered) = line.split_once(' ').unwrap_or((line, ""));
        lines = match name.cmp(found) {
            Ordering::Less => &lines[..start],
            Ordering::Equal => return Some(covered),
            Ordering::Greater => later,
        };
    }
    None
}

/// The complaint about `-W{flag}`, whose part `name` is not known.
pub(super) fn unknown_name(flag: &str, name: &str) -> String {
    let listed = NAMES.lines().filter_map(|line| line.split(' ').next());
    let known = Warning::iter().map(Warning::name).chain(listed).chain(["error"]);
    let prefix = flag.strip_suffix(name).unwrap_or_default();
    let hint = nearest(name, known).map(|meant| format!("; did you mean '-W{prefix}{meant}'?"));
    format!("unknown warning option '-W{flag}'{}", hint.unwrap_or_default())
}
