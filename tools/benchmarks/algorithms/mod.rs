//! Solvers and whole algorithms: `<mcc/matrix.h>` against Eigen on this machine.

use std::process::Command;

use itertools::Itertools;

use crate::support::{CLANG, Outcome, geometric_mean, mcc, output, source};

/// The one argument, if there is any, is the `-march` for both.
pub fn run(arguments: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let march = format!("-march={}", arguments.first().map_or("native", String::as_str));
    let builds = [
        (Command::new(mcc()), "-O2", "kernels.c"),
        (Command::new(CLANG), "-O3 -DNDEBUG -I/usr/include/eigen3", "eigen.cpp"),
        (Command::new(CLANG), "-O2", "timer.c"),
    ];
    let (program, mut linker) = (scratch.path().join("timer"), Command::new(CLANG));
    for (mut compiler, flags, file) in builds {
        let object = scratch.path().join(file).with_extension("o");
        compiler.args([&march, "-ffp-contract=fast", "-c"]).args(flags.split(' '));
        output(compiler.arg(source(&format!("algorithms/{file}"))).arg("-o").arg(&object))?;
        linker.arg(object);
    }
    output(linker.args(["-lstdc++", "-lm", "-o"]).arg(&program))?;

    println!("| Kernel | Element | mcc | Eigen / mcc |\n|---|---|--:|--:|");
    let mut ratios = Vec::new();
    for line in output(&mut Command::new(program))?.lines() {
        let (name, element, ours, theirs) =
            line.split(' ').collect_tuple().ok_or("unreadable timings")?;
        let (ours, theirs): (f64, f64) = (ours.parse()?, theirs.parse()?);
        println!("| `{name}` | {element} | {ours:.1} ns | {:.2} |", theirs / ours);
        ratios.push(theirs / ours);
    }
    println!("| Geometric mean | | | {:.2} |", geometric_mean(&ratios));
    Ok(())
}
