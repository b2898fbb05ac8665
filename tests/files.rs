//! The tests that are files. `mcc --test` finds and runs them, and each file is one trial here.

use std::{env, process::Command};

use itertools::Itertools;

use crate::harness::{Outcome, Run, Trial, ensure, is_blessing, mcc, recent_qemu_folder, root};

pub fn tests() -> Vec<Trial> {
    let listed = mcc().current_dir(root()).words("--list-tests tests examples").finish();
    let listed = listed.expect("mcc starts");
    let files = listed.stdout.lines().filter_map(|name| Some(name.split_once(':')?.0.to_owned()));
    let mut trials =
        files.dedup().map(|file| Trial::test(file.clone(), move || run(&file))).collect_vec();
    trials.push(Trial::test("files::each_directive_is_well_formed", || {
        listed.require_status(0).map(drop)
    }));
    trials
}

fn run(file: &str) -> Outcome {
    let finished = runner()?.arg(file).finish()?;
    let report = (finished.stdout + &finished.stderr).replace("with --bless", "with BLESS=1");
    ensure!(finished.status.success(), "{report}");
    Ok(())
}

/// It finds the recent qemu first, which has the processors that `CPU` lines name.
fn runner() -> Outcome<Command> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([recent_qemu_folder()].into_iter().chain(env::split_paths(&path)))?;
    let mut runner = mcc();
    runner.current_dir(root()).env("PATH", path).words("--test --jobs 1 --timeout 600");
    runner.args(is_blessing().then_some("--bless"));
    Ok(runner)
}
