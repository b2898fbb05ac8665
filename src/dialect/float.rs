//! How floating-point operations behave, by flags and by pragmas.

/// `-ffp-contract=`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contraction {
    Off,
    /// Within one expression.
    #[default]
    On,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    TowardZero,
    Nearest,
    Upward,
    Downward,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    /// The program leaves the mode at "to nearest".
    #[default]
    Assumed,
    /// Whatever mode is current counts.
    Dynamic,
    /// `#pragma STDC FENV_ROUND`: this one counts, whatever mode is current.
    Fixed(Direction),
}

/// `-ffp-exception-behavior=`, from the loosest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
pub enum Exceptions {
    #[default]
    Ignore,
    /// None is raised that the program would not raise.
    MayTrap,
    /// Just those that the program raises are.
    Strict,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Environment {
    pub rounding: Rounding,
    pub exceptions: Exceptions,
}

impl Environment {
    pub fn is_default(self) -> bool {
        self == Self::default()
    }

    /// One in which code for both is right.
    pub fn covering(self, other: Self) -> Self {
        let assumes = [self, other].iter().all(|it| it.rounding == Rounding::Assumed);
        Self {
            rounding: if assumes { Rounding::Assumed } else { Rounding::Dynamic },
            exceptions: self.exceptions.max(other.exceptions),
        }
    }
}

/// What the pragmas in force change. The flags decide the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FloatPragmas {
    pub contraction: Option<Contraction>,
    /// False is `-ffast-math`, and true its opposite.
    pub is_precise: Option<bool>,
    pub reassociates: Option<bool>,
    pub uses_reciprocals: Option<bool>,
    /// `FENV_ACCESS`
    pub accesses_environment: Option<bool>,
    pub rounding: Option<Rounding>,
    pub exceptions: Option<Exceptions>,
}

impl FloatPragmas {
    pub fn environment(self, flags: Environment) -> Environment {
        let base = match self.accesses_environment {
            Some(true) => {
                Environment { rounding: Rounding::Dynamic, exceptions: Exceptions::Strict }
            }
            _ => flags,
        };
        Environment {
            rounding: self.rounding.unwrap_or(base.rounding),
            exceptions: self.exceptions.unwrap_or(base.exceptions),
        }
    }
}
