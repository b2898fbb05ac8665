//! SVE and SVE2, natively and on machines that lack them.

mod oracle;

use std::{collections::BTreeSet, path::Path, process::Command};

use itertools::Itertools;

use crate::{
    harness::{Outcome, Platform, Run, Scratch, Trial, ensure, trials},
    neon::catalog::{self, Builtin},
};

const HEADER: &str = "#include <arm_neon_sve_bridge.h>\n";
const EXTENSIONS: &str =
    "-march=armv8.2-a+sve2+sve2-aes+sve2-bitperm+sve2-sha3+sve2-sm4+bf16+i8mm+f32mm+f64mm";

/// Each has a sample of its own. Without `-msve-portable` the build is native.
const BUILDS: [(Platform, &str, u32); 6] = [
    (Platform::Aarch64, "-O2", 512),
    (Platform::Aarch64, "-O2 -msve-portable", 256),
    (Platform::X86_64, "-O2 -msve-portable", 128),
    (Platform::X86_64, "-O2 -msve-portable -march=x86-64-v3", 256),
    (Platform::X86_64, "-O0 -msve-portable", 512),
    (Platform::X86_64, "-O1 -msve-portable -march=x86-64-v3", 1024),
];

pub fn tests() -> Vec<Trial> {
    let mut trials =
        trials![each_is_portable_at_every_length, each_compiles_with_only_its_own_features];
    for (seed, (platform, flags, bits)) in (1..).zip(BUILDS) {
        let name = format!("{}::{bits}{}", platform.name(), flags.replace(' ', ""));
        let flags = match flags.contains("-msve-portable") {
            true => format!("{flags} -msve-vector-bits={bits}"),
            false => format!("{flags} {EXTENSIONS}"),
        };
        let test = move || oracle::compare(platform, &flags, bits, seed);
        trials.push(Trial::test(format!("sve::results_are_clangs::{name}"), test));
    }
    trials
}

/// A command that runs a program whose vectors have `bits`.
pub fn execute(platform: Platform, bits: u32, program: &Path) -> Command {
    match platform {
        Platform::X86_64 => platform.execute(program),
        _ => platform.execute_on(&format!("max,sve-default-vector-length={}", bits / 8), program),
    }
}

/// Those of SVE and SVE2 that `flags` offer.
fn builtins(flags: &str) -> Outcome<Vec<Builtin>> {
    let flags = ["sv*"].into_iter().chain(flags.split(' ')).map(String::from).collect_vec();
    let mut builtins = catalog::listed(&flags)?;
    builtins.retain(|it| Path::new(&it.row.0).parent() == Some(Path::new("builtins-tables/sve")));
    Ok(builtins)
}

/// The build checks the tables at one length. A row that fails at another is not listed there.
fn each_is_portable_at_every_length() -> Outcome {
    let names = |flags: &str| -> Outcome<BTreeSet<_>> {
        Ok(builtins(flags)?.into_iter().map(|builtin| builtin.name).collect())
    };
    let native = names("--target=aarch64-linux-gnu -march=armv9-a")?;
    ensure!(native.len() > 6600, "only {} builtins are listed", native.len());
    let lengths = [128, 512, 1024, 2048].map(|bits| (Platform::X86_64, bits));
    for (platform, bits) in lengths.into_iter().chain([(Platform::Aarch64, 2048)]) {
        let flags =
            format!("--target={} -msve-portable -msve-vector-bits={bits}", platform.triple());
        let missing = native.difference(&names(&flags)?).join(" ");
        ensure!(missing.is_empty(), "with {flags} there is no {missing}");
    }
    Ok(())
}

/// Without `-march`, each function gets just the features that its builtin's row asks for.
fn each_compiles_with_only_its_own_features() -> Outcome {
    let builtins = builtins("--target=aarch64-linux-gnu -march=armv9-a")?;
    let functions = builtins.iter().map(Builtin::by_value).join("\n");
    let scratch = Scratch::new()?;
    scratch.write("all.c", format!("{HEADER}{functions}\n"))?;
    scratch.mcc("all.c -emit-llvm -o all.ll --target=aarch64-linux-gnu").succeed()?;
    scratch.mcc("all.ll -c -o all.o").succeed()?;
    Ok(())
}
