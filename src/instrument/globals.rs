//! Gives red zones to the variables that are aligned for wide vectors.

use crate::llvm::Module;

/// AddressSanitizer passes over a variable that is aligned to more than this.
const MOST_ALIGNED: u64 = 32;

/// Runs the sanitizer's pass with such variables less aligned. Its padded copies keep their names.
pub fn with_lesser_alignments<T>(module: &Module, pass: impl FnOnce() -> T) -> T {
    let lessened: Vec<_> = (module.variables().map(|variable| variable.as_value()))
        .filter_map(|variable| {
            let own = variable.alignment().filter(|&own| own > MOST_ALIGNED)?;
            let name = Some(variable.name()).filter(|name| !name.is_empty())?;
            variable.set_alignment(MOST_ALIGNED);
            Some((name, own))
        })
        .collect();
    let result = pass();
    for (name, own) in lessened {
        if let Some(variable) = module.global(&name) {
            variable.as_value().set_alignment(own);
        }
    }
    result
}
