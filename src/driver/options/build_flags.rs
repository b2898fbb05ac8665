//! The sections of the table for what build systems and distributions pass.

use super::{
    Options, TemporaryPlace, assembler,
    flag::{Checked, Effect::*, Flag},
    values::{self as read, choose},
};
use crate::codegen::{Filling, Tracing};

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

#[rustfmt::skip]
pub const RUN_TIME: &[Flag] = &[
    Flag("-f[no-]exceptions", "Run cleanup functions when the stack unwinds",
        Toggle(|o, on| o.code.unwinds = on)),
    Flag("-m[no-]stackrealign", "Align the stack again in each function, for callers that do not",
        Toggle(|o, on| o.code.realigns_stack = on)),
    Flag("-ftrivial-auto-var-init=<filling>", "Fill locals first: zero, pattern or uninitialized",
        Text(|o, kind| choose(kind, &[
            ("zero", Some(Filling::Zero)), ("pattern", Some(Filling::Pattern)), ("uninitialized", None),
        ]).map(|filling| o.code.filling = filling))),
    Flag("-fstrict-flex-arrays=<level>", "Which last arrays may go on: any (0), [1], [0], only [] (3)",
        Text(|o, level| choose(level, &[("0", 0), ("1", 1), ("2", 2), ("3", 3)])
            .map(|level| o.dialect.strict_flex_arrays = level))),
    Flag("-f[no-]strict-flex-arrays", "The same as level 3",
        Toggle(|o, on| o.dialect.strict_flex_arrays = if on { 3 } else { 0 })),
    Flag("-f[no-]instrument-functions", "Call __cyg_profile_func_enter and _exit in each function",
        Toggle(|o, on| o.code.tracing = on.then_some(Tracing::BeforeInlining))),
    Flag("-finstrument-functions-after-inlining", "The same, only in those that remain",
        Set(|o| o.code.tracing = Some(Tracing::AfterInlining))),
    Flag("-ffixed-<register>", "Leave a register alone, such as x18 or r9",
        Path(|o, name| o.fixed_registers.push(read::lowercase(name)))),
    Flag("-mgeneral-regs-only", "Use no floating-point or vector registers", Set(|o| {
        o.selection.switches.push("general-regs-only".into());
        o.refuses_floats = true;
    })),
];

#[rustfmt::skip]
pub const BUILDS: &[Flag] = &[
    Flag("-include-pch <file>", "Include what a precompiled header stands for",
        Path(|o, path| o.precompiled_headers.push(path.into()))),
    Flag("-Wa,<options>, -Xassembler <options>", "Pass options to the assembler", Text(assembler::read)),
    Flag("-gz", "Compress debug information", Set(|o| o.debug_compression = Some("zlib"))),
    Flag("-gz=<format>", "The same: zlib, zstd or none",
        Text(|o, format| choose(format, &[("zlib", Some("zlib")), ("zstd", Some("zstd")), ("none", None)])
            .map(|format| o.debug_compression = format))),
    Flag("-g[no-]split-dwarf", "With -g, keep most debug information in a .dwo file",
        Toggle(|o, on| o.splits_debug_information = on)),
    Flag("-save-temps, --save-temps, -save-temps=cwd", "Also write the .i, .bc, .s and .o files",
        Set(|o| o.saves_temporaries = Some(TemporaryPlace::WorkingFolder))),
    Flag("-save-temps=obj", "The same, beside the output",
        Set(|o| o.saves_temporaries = Some(TemporaryPlace::BesideOutput))),
    Flag("-H", "Show the headers as they nest", Set(|o| o.lists_headers = true)),
    Flag("-MJ <file>", "Write an entry for compile_commands.json",
        Path(|o, path| o.database_entry = Some(path.into()))),
    Flag("--gcc-toolchain <folder>", "Link with the GCC that is installed there",
        Path(|o, path| o.gcc_toolchain = Some(path.into()))),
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
