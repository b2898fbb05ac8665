//! Matrix code inside a program's own loops: a filter's chain of updates, and a GEMM of run-time size.

use std::{path::Path, process::Command};

use itertools::{Itertools, iproduct};

use crate::support::{CLANG, Outcome, mcc, output, source};

const FLAGS: [&str; 4] = ["-O2", "-march=native", "-ffp-contract=fast", "-fenable-matrix"];

const UPDATES: [(&str, &str); 3] = [
    ("X = AX", "a * x"),
    ("X = XA", "x * a"),
    ("X = AXA'", "a * x * __builtin_matrix_transpose(a)"),
];

/// The rows, terms and columns of each step of the GEMM.
const TILES: [[u32; 3]; 6] =
    [[16, 16, 16], [32, 8, 8], [64, 16, 4], [32, 1, 8], [64, 1, 4], [16, 1, 4]];
const SIZES: &str = "64,128,192,256,384,512";

/// Compiles one of the benchmark's files to `folder/name.o`, where its kernel has that name.
fn build(
    mut compiler: Command,
    file: &str,
    name: &str,
    flags: &[String],
    folder: &Path,
) -> Outcome<String> {
    let object = folder.join(format!("{name}.o")).display().to_string();
    compiler.args(FLAGS).args(flags).arg(format!("-DKERNEL={name}")).arg("-c").arg(source(file));
    output(compiler.args(["-o", &object]))?;
    Ok(object)
}

/// Links `objects` with a timer that clang builds, and gives what the program prints.
fn time(timer: &str, flags: &[String], objects: &[String], folder: &Path) -> Outcome<String> {
    let (mut link, program) = (Command::new(CLANG), folder.join("timer"));
    link.args(FLAGS).args(flags).arg(source(timer)).args(objects).args(["-lstdc++", "-lm", "-o"]);
    output(link.arg(&program))?;
    output(&mut Command::new(program))
}

pub fn chains(_arguments: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    println!("| Chain | mcc | mcc without AVX-512 / mcc | clang / mcc |\n|---|--:|--:|--:|");
    for (element, side, (name, expression)) in iproduct!(["float", "double"], [3, 4], UPDATES) {
        let macros = [
            format!("-DELEMENT={element}"),
            format!("-DSIDE={side}"),
            format!("-DEXPRESSION={expression}"),
        ];
        let narrow = [&macros[..], &["-mno-avx512f".to_owned()]].concat();
        let contenders = [
            (Command::new(mcc()), "by_mcc", &macros[..]),
            (Command::new(mcc()), "by_narrow_mcc", &narrow),
            (Command::new(CLANG), "by_clang", &macros),
        ];
        let objects: Vec<_> = (contenders.into_iter())
            .map(|(compiler, name, flags)| {
                build(compiler, "matrix/chain.c", name, flags, scratch.path())
            })
            .try_collect()?;
        let report = time("matrix/chain_timer.c", &macros, &objects, scratch.path())?;
        let times = report.lines().filter_map(|line| line.parse::<f64>().ok());
        let (ours, narrow, clang) = times.collect_tuple().ok_or("unreadable timings")?;
        println!(
            "| {name}, {element} {side}x{side} | {ours:.1} ns | {:.2} | {:.2} |",
            narrow / ours,
            clang / ours
        );
    }
    Ok(())
}

/// The arguments are more flags for both compilers.
pub fn gemm(arguments: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let (mut names, mut objects) = (Vec::new(), Vec::new());
    for [rows, terms, columns] in TILES {
        let sizes = [
            format!("-DTILE_ROWS={rows}"),
            format!("-DTILE_TERMS={terms}"),
            format!("-DTILE_COLUMNS={columns}"),
        ];
        let (name, flags) = (format!("by_{rows}x{terms}x{columns}"), [&sizes, arguments].concat());
        objects.push(build(Command::new(mcc()), "matrix/gemm.c", &name, &flags, scratch.path())?);
        names.push(name);
    }
    let eigen = ["-O3", "-DNDEBUG", "-I/usr/include/eigen3"].map(String::from);
    let macros = [format!("-DKERNELS={}", names.join(",")), format!("-DSIZES={SIZES}")];
    let rows = time(
        "matrix/gemm_timer.cpp",
        &[&eigen, &macros[..], arguments].concat(),
        &objects,
        scratch.path(),
    )?;
    println!("| Size | {} |", TILES.iter().map(|tile| tile.iter().join("x")).join(" | "));
    print!("|---|{}\n{rows}", "--:|".repeat(TILES.len()));
    Ok(())
}
