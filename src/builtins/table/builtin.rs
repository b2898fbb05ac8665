//! One builtin on one machine: what a caller must pass, and what it becomes.

use std::{
    fmt,
    ops::{Deref, RangeInclusive},
    sync::Arc,
};

use super::{body::Body, constant::Constant, declared::CType, syntax::Name, types::Type};

#[derive(Debug)]
pub struct Prototype {
    /// Its full name, or its short one if it has no other.
    pub name: String,
    /// The name that it shares with its overloads.
    pub short_name: Option<String>,
    /// The header that reveals the name. A builtin without one is always declared.
    pub header: Option<Name>,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub c_result: CType,
    /// Whether this machine has it, going by its tags and its types.
    pub exists: bool,
}

#[derive(Debug)]
pub struct Builtin {
    pub prototype: Arc<Prototype>,
    /// The bodies for this machine, best first; none if the builtin is absent here.
    pub bodies: Vec<Body>,
    /// Why there is no body, where that is known.
    pub unsupported: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub ty: Type,
    pub c: CType,
    /// The values that it may take, if it must be a constant.
    pub immediate: Option<Immediate>,
}

#[derive(Clone, Debug)]
pub struct Immediate {
    pub range: RangeInclusive<i64>,
    /// A further condition on the builtin's immediates, and the words that follow "must be".
    pub proviso: Option<(Constant, Name)>,
}

impl Immediate {
    /// Whether a call may pass `immediates[position]` for it. Its condition may read the others.
    pub fn admits(&self, position: usize, immediates: &[i128]) -> bool {
        let holds =
            |(test, _): &(Constant, _)| test.evaluate(immediates, 0).is_some_and(|n| n != 0);
        i64::try_from(immediates[position]).is_ok_and(|number| self.range.contains(&number))
            && self.proviso.iter().all(holds)
    }
}

impl fmt::Display for Immediate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.proviso, self.range.start(), self.range.end()) {
            (Some((_, wording)), ..) => f.write_str(wording),
            (None, low, high) if low == high => write!(f, "{low}"),
            (None, low, high) => write!(f, "from {low} to {high}"),
        }
    }
}

impl Prototype {
    pub fn has_immediates(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.immediate.is_some())
    }

    /// The first immediate of a call that is not allowed, and its rule. `immediates` has a number
    /// for each parameter.
    pub fn objection(&self, immediates: &[i128]) -> Option<(usize, &Immediate)> {
        let rules = self.parameters.iter().map(|parameter| parameter.immediate.as_ref());
        let mut rules = rules.enumerate().filter_map(|(position, rule)| Some((position, rule?)));
        rules.find(|(position, rule)| !rule.admits(*position, immediates))
    }

    /// For each parameter that is an immediate, a value that it may take, and otherwise 0.
    /// The search starts in the middle of the range, where the fewest cases are special.
    pub fn sample_immediates(&self) -> Vec<i128> {
        const MOST_TRIES: usize = 1 << 16;
        let ranges = self.parameters.iter().map(|it| it.immediate.as_ref().map(|it| &it.range));
        let middle =
            |it: &RangeInclusive<i64>| (i128::from(*it.start()) + i128::from(*it.end()) + 1) >> 1;
        let mut values: Vec<_> = ranges.map(|range| range.map_or(0, middle)).collect();
        for (position, parameter) in self.parameters.iter().enumerate() {
            let Some(immediate) = &parameter.immediate else { continue };
            let mut others = immediate.range.clone().take(MOST_TRIES);
            while !immediate.admits(position, &values)
                && let Some(other) = others.next()
            {
                values[position] = other.into();
            }
        }
        values
    }
}

impl Builtin {
    pub fn is_available(&self) -> bool {
        !self.bodies.is_empty()
    }

    /// The first body whose features the target `has`, or else the last, which needs the fewest.
    pub fn body(&self, has: impl Fn(&str) -> bool) -> Option<&Body> {
        self.bodies.iter().find(|body| body.lacking(&has).next().is_none()).or(self.bodies.last())
    }
}

impl Deref for Builtin {
    type Target = Prototype;

    fn deref(&self) -> &Prototype {
        &self.prototype
    }
}

/// The declaration in C.
impl fmt::Display for Prototype {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parameter = |parameter: &Parameter| {
            let constness = if parameter.immediate.is_some() { "const " } else { "" };
            format!("{constness}{}", parameter.c.declare(&parameter.name))
        };
        let list = self.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        let list = if list.is_empty() { "void" } else { &list };
        write!(f, "{}({list})", self.c_result.declare(&self.name))
    }
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
