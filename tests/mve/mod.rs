//! Tests of MVE's tables, on a Cortex-M55 and on the machines that imitate one.

mod cmsis_dsp;
mod oracle;

use std::{collections::BTreeSet, process::Command};

use cmsis_dsp::{CLANG_WITH_PICOLIBC, CORTEX_M55};
use itertools::Itertools;
use regex_lite::Regex;

use crate::{
    harness::{Outcome, Platform, Run, Scratch, Trial, check_same, clang, ensure, root, trials},
    neon::catalog::{self, Builtin},
    targets::{link_for_board, run_on_board},
};

const HEADER: &str = "#include <arm_mve.h>\n";

pub fn tests() -> Vec<Trial> {
    trials![
        cmsis_dsp_gives_clangs_results,
        results_are_clangs,
        results_on_x86_are_the_cortex_m55s,
        results_on_aarch64_are_the_cortex_m55s_unoptimized,
        names_are_clangs,
        a_pointer_that_no_lane_can_hold_stops_the_program,
    ]
}

/// Where a program runs.
#[derive(Clone, Copy)]
enum Place {
    Board,
    Desk(Platform),
}

impl Place {
    fn flags(self) -> String {
        match self {
            Self::Board => CORTEX_M55.to_owned(),
            Self::Desk(platform) => format!("--target={} -mmve-portable", platform.triple()),
        }
    }

    /// A command that builds the program, once it is given inputs.
    fn link(self, scratch: &Scratch) -> Command {
        let mut command = match self {
            Self::Board => link_for_board(scratch),
            Self::Desk(_) => scratch.mcc("-o desk -Wl,--no-as-needed -lm"),
        };
        command.words(&self.flags());
        command
    }

    fn run(self, scratch: &Scratch) -> Outcome<String> {
        match self {
            Self::Board => run_on_board(scratch, "cortex-m55"),
            Self::Desk(platform) => platform.execute(scratch.join("desk")).succeed(),
        }
    }
}

fn builtins() -> Outcome<Vec<Builtin>> {
    let mut builtins = catalog::listed(&CORTEX_M55.split(' ').map(String::from).collect_vec())?;
    builtins.retain(|builtin| builtin.row.0.starts_with("builtins-tables/mve/"));
    Ok(builtins)
}

fn results_are_clangs() -> Outcome {
    oracle::compare(Place::Board, "-O2")
}

fn results_on_x86_are_the_cortex_m55s() -> Outcome {
    oracle::compare(Place::Desk(Platform::X86_64), "-O2")
}

fn results_on_aarch64_are_the_cortex_m55s_unoptimized() -> Outcome {
    oracle::compare(Place::Desk(Platform::Aarch64), "-O0")
}

/// Each of clang's full, short and `__arm_` names is a builtin, and mcc has no other full name.
fn names_are_clangs() -> Outcome {
    let scratch = Scratch::new()?;
    let source = scratch.write("header.c", HEADER)?;
    let text = clang().words(CORTEX_M55).words("-ffreestanding -E -P").arg(source).succeed()?;
    let declaration = Regex::new(r"(?m)^\w+ (\w+)\([^(]")?;
    let names: BTreeSet<_> = declaration.captures_iter(&text).map(|it| it[1].to_owned()).collect();
    ensure!(names.len() > 5000, "found only {} names in clang's header", names.len());
    let checks =
        names.iter().map(|name| format!("#if !__has_builtin({name})\n#error {name}\n#endif\n"));
    scratch.write("names.c", format!("{HEADER}{}", checks.format("")))?;
    scratch.mcc(&format!("-fsyntax-only names.c {CORTEX_M55}")).succeed()?;
    let extra =
        builtins()?.into_iter().map(|it| it.name).filter(|it| !names.contains(it)).join(", ");
    ensure!(extra.is_empty(), "clang has no {extra}");
    Ok(())
}

fn cmsis_dsp_gives_clangs_results() -> Outcome {
    let (scratch, flags) = (Scratch::new()?, cmsis_dsp::flags());
    let sources = ["cmsis.c", "cmsis_library.c"].map(|name| root().join("tests/mve").join(name));
    let mut oracle = clang();
    oracle.current_dir(scratch.path()).words(CORTEX_M55).words(CLANG_WITH_PICOLIBC);
    oracle.arg("-c").args(&flags).args(&sources).succeed()?;
    Place::Board.link(&scratch).words("cmsis.o cmsis_library.o").succeed()?;
    let expected = Place::Board.run(&scratch)?;
    ensure!(expected.lines().count() > 10, "clang's build printed {expected}");
    [Place::Board, Place::Desk(Platform::X86_64)].into_iter().try_for_each(|place| {
        place.link(&scratch).args(&flags).args(&sources).succeed()?;
        check_same(&expected, &place.run(&scratch)?)
    })
}

fn a_pointer_that_no_lane_can_hold_stops_the_program() -> Outcome {
    let cases =
        [("-DELSEWHERE", "in 'lanes_at', a pointer does not fit"), ("-DAPART", "too far apart")];
    for (flag, complaint) in cases {
        let scratch = Scratch::new()?;
        let mut link = Place::Desk(Platform::X86_64).link(&scratch);
        link.arg(flag).arg(root().join("tests/mve/addresses.c")).succeed()?;
        let finished = Platform::X86_64.execute(scratch.join("desk")).finish()?;
        let is_stopped = !finished.status.success() && finished.stderr.contains(complaint);
        ensure!(is_stopped, "{flag}: {}, {}", finished.status, finished.stderr);
    }
    Ok(())
}
