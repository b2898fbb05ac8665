//! Calls between mcc's objects and clang's, on seeded random signatures.

mod types;

use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;
use types::{CType, Generator};

use crate::harness::{Outcome, Platform, Run, Scratch, Trial, check_same, clang, mcc};

const SIGNATURES: usize = 40;

pub fn tests() -> Vec<Trial> {
    let plain = Platform::ALL.into_iter().cartesian_product([(1, "-O0"), (2, "-O0"), (3, "-O1")]);
    let trial = |(platform, (seed, level)): (Platform, (u64, &'static str))| {
        let name = format!("abi::random_signatures {} seed {seed}", platform.name());
        Trial::test(name, move || calls_agree(platform, seed, level))
    };
    plain.map(trial).collect()
}

/// mcc calls clang's functions, and clang calls mcc's. `level` is mcc's.
fn calls_agree(platform: Platform, seed: u64, level: &str) -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("calls.c", program(platform, seed))?;
    let run = |mut compiler: Command, arguments: &str| {
        compiler.current_dir(scratch.path()).args(platform.flags()).words(arguments).succeed()
    };
    let common = "-w -fenable-matrix -c calls.c";
    run(mcc(), &format!("{common} {level} -DOWN=mcc -DPEER=clang -o mcc.o"))?;
    run(clang(), &format!("{common} -DOWN=clang -DPEER=mcc -DWITH_MAIN -o clang.o"))?;
    run(mcc(), "mcc.o clang.o -o calls")?;
    let output = platform.execute(scratch.join("calls")).succeed()?;
    check_same(&format!("{} calls\n", 2 * SIGNATURES), &output)
}

/// One file with callees and callers. Each compiler's copy calls the other's.
fn program(platform: Platform, seed: u64) -> String {
    let mut generator = Generator::new(platform, Rng::with_seed(seed));
    let functions = (0..SIGNATURES).map(|number| function(&mut generator, number)).join("\n");
    let calls = (0..SIGNATURES).map(|number| format!("call{number}();")).join("\n    ");
    let (prelude, types) = (include_str!("prelude.h"), generator.definitions);
    format!("{prelude}\n{types}\n{functions}\nvoid OWNS(run)(void) {{\n    {calls}\n}}\n")
}

fn function(generator: &mut Generator, number: usize) -> String {
    let result = generator.any(0);
    let count = generator.random.usize(1..=12);
    let mut arguments = (0..count).map(|_| generator.any(0)).collect_vec();
    let mut named = count;
    // clang's own callers and callees disagree when `...` follows a matrix.
    if generator.random.u8(..3) == 0 && !arguments.iter().any(|ty| ty.is_matrix) {
        named = generator.random.usize(1..=count);
        arguments.insert(named - 1, generator.word());
        arguments.splice(
            named..,
            arguments[named..].iter().filter(|ty| ty.is_variadic).cloned().collect_vec(),
        );
    }
    let is_variadic = named < arguments.len();
    let (fixed, extra) = arguments.split_at(named.min(arguments.len()));

    let declare = |(index, ty): (usize, &CType)| format!("{} a{index}", ty.name);
    let parameters =
        fixed.iter().enumerate().map(declare).chain(is_variadic.then(|| "...".into())).join(", ");
    let mut fetch = String::new();
    if is_variadic {
        let each = (named..)
            .zip(extra)
            .map(|it| format!("{} = va_arg(list, {});", declare(it), it.1.name));
        fetch = format!(
            "va_list list; va_start(list, a{}); {} va_end(list);",
            named - 1,
            each.format(" ")
        );
    }
    let for_each = |action: &str| {
        let line = |(index, ty): (usize, &CType)| {
            format!("{action}({}, a{index}, {});", ty.name, index + number)
        };
        arguments.iter().enumerate().map(line).join(" ")
    };
    let (result, checks, fills) = (result.name, for_each("VERIFY"), for_each("DEFINE"));
    let names = (0..arguments.len()).map(|index| format!("a{index}")).join(", ");
    format!(
        "{result} PEERS(f{number})({parameters});
{result} OWNS(f{number})({parameters}) {{
    {fetch} {checks}
    DEFINE({result}, result, {number});
    return result;
}}
static void call{number}(void) {{
    {fills}
    {result} result = PEERS(f{number})({names});
    VERIFY({result}, result, {number});
    calls++;
}}"
    )
}
