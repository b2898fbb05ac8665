//! The flags that trade exactness, size or compile time for speed.

use crate::{
    dialect::{Contraction, Exceptions},
    driver::options::{
        Options,
        flag::{Checked, Effect::*, Flag},
        float::{self, Model},
        values::{self as read, choose},
    },
    llvm::FastMath,
};

#[rustfmt::skip]
pub const OPTIMIZATION: &[Flag] = &[
    Flag("-O<level>", "0 to 3, s or z for size, g, or fast", Text(read::level)),
    Flag("-ffp-contract=<mode>", "Fuse multiplication and addition: off, on or fast (on)",
        Text(|o, mode| choose(mode, &[
            ("off", Contraction::Off), ("on", Contraction::On), ("fast", Contraction::Fast),
        ]).map(|mode| float::contraction(o, mode)))),
    Flag("-f[no-]fast-math", "All of the next five, without errno, and -ffp-contract=fast",
        Toggle(float::fast_math)),
    Flag("-f[no-]finite-math-only", "Assume that there are no NaNs and no infinities",
        Toggle(|o, on| o.code.fast_math.set(FastMath::NO_NANS | FastMath::NO_INFINITIES, on))),
    Flag("-f[no-]unsafe-math-optimizations", "The next three, and approximate functions",
        Toggle(float::unsafe_math)),
    Flag("-f[no-]associative-math", "Reorder sums and products",
        Toggle(|o, on| o.code.fast_math.set(FastMath::REASSOCIATE, on))),
    Flag("-f[no-]reciprocal-math", "Multiply by a reciprocal instead of dividing",
        Toggle(|o, on| o.code.fast_math.set(FastMath::RECIPROCAL, on))),
    Flag("-f[no-]signed-zeros", "Tell -0 from 0 (on)",
        Toggle(|o, on| o.code.fast_math.set(FastMath::NO_SIGNED_ZEROS, !on))),
    Flag("-f[no-]rounding-math", "Follow the rounding mode that the program sets",
        Toggle(float::rounding_math)),
    Flag("-f[no-]trapping-math", "Raise just the floating-point exceptions that the program does",
        Toggle(float::trapping_math)),
    Flag("-ffp-exception-behavior=<mode>", "ignore; maytrap, to raise no others; or strict (ignore)",
        Text(|o, mode| choose(mode, &[
            ("ignore", Exceptions::Ignore), ("maytrap", Exceptions::MayTrap), ("strict", Exceptions::Strict),
        ]).map(|mode| o.dialect.environment.exceptions = mode))),
    Flag("-ffp-model=<model>", "Set the flags above: strict, precise, fast or aggressive (precise)",
        Text(|o, model| choose(model, &[
            ("strict", Model::Strict), ("precise", Model::Precise),
            ("fast", Model::Fast), ("aggressive", Model::Aggressive),
        ]).map(|model| float::model(o, model)))),
    Flag("-f[no-]math-errno", "Let math functions set errno (on)",
        Toggle(|o, on| o.code.ignores_errno = !on)),
    Flag("-f[no-]strict-aliasing", "Assume that objects of different types are distinct (on)",
        Toggle(|o, on| o.code.lax_aliasing = !on)),
    Flag("-f[no-]wrapv", "Make signed overflow wrap",
        Toggle(|o, on| o.code.signed_overflow_wraps = on)),
    Flag("-f[no-]wrapv-pointer", "Make pointer overflow wrap",
        Toggle(|o, on| o.code.pointer_overflow_wraps = on)),
    Flag("-f[no-]strict-overflow", "Assume that neither overflows (on)",
        Toggle(|o, on| (o.code.signed_overflow_wraps, o.code.pointer_overflow_wraps) = (!on, !on))),
    Flag("-f[no-]delete-null-pointer-checks", "Assume that no object is at address 0 (on)",
        Toggle(|o, on| o.code.null_is_valid = !on)),
    Flag("-f[no-]inline, -f[no-]inline-functions", "Inline functions (on from -O1)",
        Toggle(|o, on| o.code.no_inline = !on)),
    Flag("-f[no-]vectorize, -f[no-]tree-vectorize", "Vectorize loops (on from -O2)",
        Toggle(|o, on| o.vectorizes_loops = Some(on))),
    Flag("-f[no-]slp-vectorize, -f[no-]tree-slp-vectorize", "Vectorize other code (on from -O2)",
        Toggle(|o, on| o.vectorizes_straight_lines = Some(on))),
    Flag("-f[no-]unroll-loops", "Unroll loops (on from -O2)",
        Toggle(|o, on| o.unrolls_loops = Some(on))),
    Flag("-mllvm <option>", "Pass an option to LLVM",
        Path(|o, word| o.llvm_options.push(word.display().to_string().trim_start_matches('=').into()))),
];

#[rustfmt::skip]
pub const TUNING: &[Flag] = &[
    Flag("-f[no-]lto", "Optimize across files when linking", Toggle(|o, on| o.optimizes_at_link = on)),
    Flag("-flto=<kind>", "The same: full, thin, auto, jobserver or a number of jobs", Text(lto)),
    Flag("-f[no-]optimize-sibling-calls", "Let a last call reuse its caller's frame (on)",
        Toggle(|o, on| o.code.keeps_callers = !on)),
    Flag("-f[no-]openmp-simd", "Obey #pragma omp simd", Toggle(|o, on| o.dialect.openmp_simd = on)),
    Flag("-mprefer-vector-width=<bits>", "Vectorize to at most 128, 256 or 512 bits, or none",
        Text(|o, bits| choose(bits, &["128", "256", "512", "none"].map(|it| (it, it)))
            .map(|bits| o.code.preferred_vector_bits = Some(bits).filter(|&bits| bits != "none")))),
    Flag("-falign-functions=<bytes>", "Align each function",
        Text(|o, bytes| alignment(bytes).map(|bytes| o.code.function_alignment = bytes))),
    Flag("-falign-loops=<bytes>", "Align each loop",
        Text(|o, bytes| alignment(bytes).map(|bytes| o.code.loop_alignment = bytes))),
    Flag("-m[no-]outline-atomics", "On AArch64, choose atomic instructions at run time (on for Linux)",
        Toggle(|o, on| o.outlines_atomics = Some(on))),
];

fn lto(options: &mut Options, kind: &str) -> Checked {
    if read::count(kind).is_err() {
        choose(kind, &["full", "thin", "auto", "jobserver"].map(|it| (it, ())))?;
    }
    options.optimizes_at_link = true;
    Ok(())
}

/// Zero leaves the choice to the target. GCC's limits on the padding, after a colon, are hints.
fn alignment(text: &str) -> Result<Option<u32>, String> {
    let bytes = read::count(text.split(':').next().unwrap_or(text))?;
    let bytes = u32::try_from(bytes).ok().filter(|&it| it <= 1 << 16).ok_or("the most is 65536")?;
    Ok((bytes > 0).then(|| bytes.next_power_of_two()))
}
