//! NEON on x86-64: every builtin gives AArch64's results, with whichever instructions `-march` allows.

use crate::{
    harness::{Finished, Outcome, Platform, Run, Scratch, Trial, ensure, trials},
    neon::oracle,
};

/// Each level chooses other bodies of the rows. `native` adds what else this machine has.
const VARIANTS: [&[&str]; 4] =
    [&["-O0"], &["-O2"], &["-O1", "-march=x86-64-v2"], &["-O2", "-march=native"]];

pub fn tests() -> Vec<Trial> {
    let comparisons = VARIANTS.map(|flags| {
        let test = move || oracle::compare(Platform::X86_64, flags);
        Trial::test(format!("portable::results_are_aarch64s{}", flags.concat()), test)
    });
    let others = trials![a_users_row_replaces_an_intrinsic, a_faulty_replacement_is_an_error];
    comparisons.into_iter().chain(others).collect()
}

fn run_with_row(row: &str) -> Outcome<Finished> {
    let scratch = Scratch::new()?;
    scratch.write("own.tbl", format!("mcc-table 1\n{row}\n"))?;
    let source = "#include <arm_neon.h>\nint main(void) { return vaddvq_f32(vdupq_n_f32(3)); }";
    scratch.write("a.c", source)?;
    scratch.mcc("--builtins own.tbl --run a.c").finish()
}

fn a_users_row_replaces_an_intrinsic() -> Outcome {
    let row = "neon.faddv<f32, f32x4> | | f32x4 a -> f32 | vmaxvq_f32(a) + 4";
    run_with_row(row)?.require_status(7).map(drop)
}

fn a_faulty_replacement_is_an_error() -> Outcome {
    for (rest, complaint) in [
        ("f32x4 a -> f64 | R(a[0])", "does not fit"),
        ("imm(0, 1) n -> f32 | n", "does not fit"),
        ("f32x4 a -> f32 | vaddvq_f32(a)", "leads back to itself"),
    ] {
        let row = format!("neon.faddv<f32, f32x4> | | {rest}");
        let errors = run_with_row(&row)?.require_status(1)?.stderr;
        ensure!(errors.contains(complaint), "{row} gave: {errors}");
    }
    Ok(())
}
