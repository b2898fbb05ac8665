//! The flags that set several floating-point options at once. The last word on each option wins.

use super::Options;
use crate::{
    dialect::{Contraction, Environment, Exceptions, Rounding},
    llvm::FastMath,
};

#[derive(Clone, Copy)]
pub enum Model {
    Strict,
    Precise,
    Fast,
    Aggressive,
}

pub fn contraction(options: &mut Options, mode: Contraction) {
    (options.code.contraction, options.chosen_contraction) = (mode, mode);
}

pub fn fast_math(options: &mut Options, is_on: bool) {
    options.code.fast_math.set(FastMath::NO_NANS | FastMath::NO_INFINITIES, is_on);
    options.code.ignores_errno = is_on;
    unsafe_math(options, is_on);
    if is_on {
        options.dialect.environment = Environment::default();
    }
}

pub fn unsafe_math(options: &mut Options, is_on: bool) {
    let liberties = FastMath::REASSOCIATE
        | FastMath::RECIPROCAL
        | FastMath::NO_SIGNED_ZEROS
        | FastMath::APPROXIMATE;
    options.code.fast_math.set(liberties, is_on);
    options.code.contraction = if is_on { Contraction::Fast } else { options.chosen_contraction };
    if is_on {
        trapping_math(options, false);
    }
}

pub fn rounding_math(options: &mut Options, is_on: bool) {
    options.dialect.environment.rounding =
        if is_on { Rounding::Dynamic } else { Rounding::Assumed };
}

pub fn trapping_math(options: &mut Options, is_on: bool) {
    options.dialect.environment.exceptions =
        if is_on { Exceptions::Strict } else { Exceptions::Ignore };
}

pub fn model(options: &mut Options, model: Model) {
    let is_strict = matches!(model, Model::Strict);
    contraction(options, if is_strict { Contraction::Off } else { Contraction::On });
    fast_math(options, matches!(model, Model::Fast | Model::Aggressive));
    if let Model::Fast = model {
        options.code.fast_math.remove(FastMath::NO_NANS | FastMath::NO_INFINITIES);
    }
    rounding_math(options, is_strict);
    trapping_math(options, is_strict);
}
