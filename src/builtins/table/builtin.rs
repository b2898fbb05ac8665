//! One builtin on one architecture: what a caller must pass, and what it becomes.

use std::{fmt, ops::RangeInclusive};

use super::{body::Body, syntax::Name, types::Type};

#[derive(Debug)]
pub struct Builtin {
    pub name: String,
    /// The header that reveals the name. A builtin without one is always declared.
    pub header: Option<Name>,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// The bodies for this architecture, best first; none if the builtin is absent here.
    pub bodies: Vec<Body>,
    /// The row's own words on why there is no body.
    pub unsupported: Option<Name>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Name,
    /// An immediate is an `int`.
    pub ty: Type,
    /// The values that it may take, if it must be a constant.
    pub immediate: Option<RangeInclusive<i64>>,
}

impl Builtin {
    pub fn is_available(&self) -> bool {
        !self.bodies.is_empty()
    }

    pub fn has_immediates(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.immediate.is_some())
    }

    /// The first body whose features are all there, or else the last, which asks for least.
    pub fn body(&self, has: impl Fn(&str) -> bool) -> Option<&Body> {
        let usable = |body: &&Body| body.features.iter().all(|feature| has(feature));
        self.bodies.iter().find(usable).or(self.bodies.last())
    }
}

/// The prototype in C.
impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let declare = |ty: Type, name: &str| {
            let space = if matches!(ty, Type::Pointer { .. }) { "" } else { " " };
            format!("{}{space}{name}", ty.c_name())
        };
        let parameter = |parameter: &Parameter| match parameter.immediate {
            Some(_) => format!("const int {}", parameter.name),
            None => declare(parameter.ty, &parameter.name),
        };
        let list = self.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        let list = if list.is_empty() { "void" } else { &list };
        write!(f, "{}({list})", declare(self.result, &self.name))
    }
}
