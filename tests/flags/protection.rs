//! The hardening flags announce and record what clang's do.

use std::process::Command;

use itertools::Itertools;

use crate::harness::{Outcome, Run, Scratch, Trial, check_same, clang, ensure, mcc, tool, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        control_flow_has_the_macros_notes_and_instructions_of_clang,
        assembly_files_keep_their_landing_pads,
        undef_leaves_only_the_macros_of_the_standard,
    ]
}

const ARM_KINDS: [&str; 8] = [
    "none",
    "standard",
    "bti",
    "gcs",
    "pac-ret",
    "pac-ret+leaf+bti",
    "bti+pac-ret+b-key",
    "pac-ret+pc+leaf",
];

fn control_flow_has_the_macros_notes_and_instructions_of_clang() -> Outcome {
    let arm =
        ARM_KINDS.map(|kind| format!("--target=aarch64-linux-gnu -mbranch-protection={kind}"));
    let x86 = ["none", "full", "branch", "return"]
        .map(|kind| format!("--target=x86_64-linux-gnu -fcf-protection={kind}"));
    let small = ["standard", "pac-ret+leaf"]
        .map(|kind| format!("--target=thumbv8.1m.main-none-eabi -mbranch-protection={kind}"));
    let source =
        "int other(void); int leaf(void) { return 1; } int calls(void) { return other() + 1; }";
    for flags in arm.iter().chain(&x86).chain(&small) {
        let [ours, theirs] = [mcc, clang].map(|compiler| -> Outcome<String> {
            let macros =
                compiler().words(flags).words("-x assembler-with-cpp -E -dM -").succeed()?;
            let macros = macros.lines().filter(|it| it.contains("_DEFAULT ") || it.contains("CET"));
            Ok(macros.sorted().join("\n") + &protections(compiler(), flags, "a.c", source)?)
        });
        check_same(&theirs?, &ours?).map_err(|error| format!("{flags}: {error:?}"))?;
    }
    Ok(())
}

fn assembly_files_keep_their_landing_pads() -> Outcome {
    let entry = "#include <cet.h>\n.text\nentry: _CET_ENDBR\nret\n";
    for (flags, source, mark) in [
        ("--target=x86_64-linux-gnu -fcf-protection", entry, "IBT, SHSTK"),
        ("--target=x86_64-linux-gnu -fcf-protection=return", entry, "SHSTK"),
        ("--target=x86_64-linux-gnu", entry, ""),
        ("--target=aarch64-linux-gnu -mmark-bti-property", "bti c\nret\n", "BTI"),
    ] {
        let ours = protections(mcc(), flags, "a.S", source)?;
        ensure!(ours.contains(mark), "{flags}: {ours}");
        check_same(&protections(clang(), flags, "a.S", source)?, &ours)?;
    }
    Ok(())
}

/// The properties in an object's note, and its instructions that check the flow of control.
fn protections(mut compiler: Command, flags: &str, name: &str, source: &str) -> Outcome<String> {
    let scratch = Scratch::new()?;
    let (source, object) = (scratch.write(name, source)?, scratch.join("a.o"));
    compiler.words(flags).arg(source).words("-O1 -c -o").arg(&object).succeed()?;
    let notes = tool("llvm-readelf-22").arg("--notes").arg(&object).succeed()?;
    let code = tool("llvm-objdump-22").words("-d --no-show-raw-insn").arg(&object).succeed()?;
    let is_check =
        |word: &&str| ["endbr", "bti", "pac", "aut"].iter().any(|it| word.starts_with(it));
    let checks = code.split_whitespace().filter(is_check);
    Ok(notes.lines().filter(|line| line.contains("feature")).chain(checks).join("\n"))
}

fn undef_leaves_only_the_macros_of_the_standard() -> Outcome {
    let [ours, theirs] =
        [mcc, clang].map(|it| it().words("-undef -O2 -DKEPT -x c -E -dM -").succeed());
    check_same(&theirs?, &ours?)
}
