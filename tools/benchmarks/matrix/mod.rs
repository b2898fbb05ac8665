//! Matrix kernels: mcc's run time against clang's, Eigen's and libxsmm's on this machine.

mod arm;
mod chart;
mod estimates;
mod kernels;
mod programs;

use std::{fs, path::Path, process::Command};

use itertools::Itertools;

use self::kernels::{KERNELS, Kernel};
use crate::support::{CLANG, Outcome, geometric_mean, mcc, output, source};

pub use self::{
    arm::run as run_on_arm,
    estimates::run as estimate,
    programs::{chains, gemm},
};

const FLAGS: [&str; 3] = ["-march=native", "-ffp-contract=fast", "-c"];

/// clang unrolls every product, and past this many multiplications takes minutes.
const MOST_FOR_CLANG: u32 = 32 * 32 * 32;

/// The arguments are more flags for every compiler, and an SVG file for the chart.
pub fn run(arguments: &[String]) -> Outcome {
    let (flags, charts): (Vec<_>, Vec<_>) = arguments.iter().partition(|it| it.starts_with('-'));
    let scratch = tempfile::tempdir()?;
    println!("| Kernel | mcc | clang / mcc | Eigen / mcc | libxsmm / mcc | Best peer / mcc |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut rows = Vec::new();
    for kernel in KERNELS {
        let [Some(ours), clang, eager, lazy, xsmm] = measure(kernel, &flags, scratch.path())?[..]
        else {
            return Err("unreadable timings".into());
        };
        let fastest = |times: &[Option<f64>]| times.iter().flatten().copied().reduce(f64::min);
        let eigen = fastest(&[eager, lazy]);
        let ratios =
            [clang, eigen, xsmm, fastest(&[clang, eigen, xsmm])].map(|it| Some(it? / ours));
        let cells = ratios.map(|ratio| ratio.map(|it| format!("{it:.2}")).unwrap_or_default());
        println!("| {kernel} | {ours:.1} ns | {} |", cells.join(" | "));
        rows.push((kernel, ratios));
    }
    for (kind, is_integer) in [("floating-point", false), ("integer", true)] {
        let mean = |column: usize| {
            let of_kind = rows.iter().filter(|(kernel, _)| kernel.is_integer() == is_integer);
            let ratios = of_kind.filter_map(|(_, ratios)| ratios[column]).collect_vec();
            if ratios.is_empty() {
                String::new()
            } else {
                format!("{:.2}", geometric_mean(&ratios))
            }
        };
        println!("| Geometric mean, {kind} | | {} |", (0..4).map(mean).join(" | "));
    }
    if let Some(path) = charts.first() {
        let bars =
            rows.iter().filter_map(|(kernel, [.., best])| Some((kernel.to_string(), (*best)?)));
        fs::write(path, chart::bars(&bars.collect_vec()))?;
    }
    Ok(())
}

/// The nanoseconds of each contender that has this kernel, in the order of `timer.c`.
fn measure(kernel: &Kernel, more_flags: &[&String], folder: &Path) -> Outcome<Vec<Option<f64>>> {
    let mut objects = Vec::new();
    let mut build = |name: &str, mut compiler: Command, flags: &str, file: &str| {
        let object = folder.join(format!("{name}.o"));
        compiler.args(FLAGS).args(more_flags).args(flags.split(' ')).args(kernel.macros());
        compiler.arg(format!("-DKERNEL={name}")).arg(source(file)).arg("-o").arg(&object);
        objects.push(object);
        output(&mut compiler)
    };
    build("by_mcc", Command::new(mcc()), "-O2", "matrix/kernel.c")?;
    if kernel.multiplications() <= MOST_FOR_CLANG {
        build("by_clang", Command::new(CLANG), "-O2 -fenable-matrix", "matrix/kernel.c")?;
    }
    let eigen = "-O3 -DNDEBUG -I/usr/include/eigen3";
    build("by_eigen", Command::new(CLANG), eigen, "matrix/eigen.cpp")?;
    build("by_lazy_eigen", Command::new(CLANG), &format!("{eigen} -DLAZY"), "matrix/eigen.cpp")?;
    let has_xsmm = format!("-O2 -DHAS_XSMM={}", u8::from(kernel.is_plain_product()));
    build("timer", Command::new(CLANG), &has_xsmm, "matrix/timer.c")?;

    let (program, libraries) = (folder.join("timer"), "-lxsmm -lxsmmnoblas -lstdc++ -lm -o");
    output(Command::new(CLANG).args(objects).args(libraries.split(' ')).arg(&program))?;
    let mut timer = Command::new(program);
    // libxsmm picks its instructions at run time, by Haswell's name for AVX2.
    timer.envs(
        more_flags.iter().any(|it| *it == "-mno-avx512f").then_some(("LIBXSMM_TARGET", "hsw")),
    );
    Ok(output(&mut timer)?.lines().map(|line| line.parse().ok()).collect())
}
