//! How triples, program names and flags choose a target, and what is refused.

use std::os::unix::fs::symlink;

use super::{check_mentions, triples};
use crate::harness::{MCC, Outcome, Run, Scratch, Trial, check_same, mcc, tool, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        each_spelling_finds_its_record,
        what_mcc_prints_reads_back_the_same,
        a_link_names_its_target,
        impossible_machines_are_refused,
    ]
}

fn machine(flags: &str) -> Outcome<String> {
    Ok(mcc().words(flags).arg("-dumpmachine").succeed()?.trim_end().to_owned())
}

#[rustfmt::skip]
fn each_spelling_finds_its_record() -> Outcome {
    let cases = [
        ("aarch64-redhat-linux", "aarch64-redhat-linux-gnu"),
        ("aarch64-poky-linux", "aarch64-poky-linux-gnu"),
        ("aarch64-none-linux-gnu", "aarch64-unknown-linux-gnu"),
        ("amd64-pc-linux-gnu", "x86_64-pc-linux-gnu"),
        ("x86_64-alpine-linux-musl", "x86_64-alpine-linux-musl"),
        ("armv7l-unknown-linux-gnueabihf", "armv7-unknown-linux-gnueabihf"),
        ("armv6-linux-gnueabihf", "armv6-unknown-linux-gnueabihf"),
        ("arm-poky-linux-gnueabi -mcpu=cortex-a9 -mfloat-abi=hard", "armv7-poky-linux-gnueabihf"),
        ("aarch64-none-linux-android30", "aarch64-unknown-linux-android30"),
        ("armv7-none-linux-androideabi24", "armv7-unknown-linux-android24"),
        ("arm64-apple-macos14.2", "arm64-apple-macosx14.2.0"),
        ("aarch64-apple-darwin23.1.0", "arm64-apple-macosx14.0.0"),
        ("arm64-apple-macos -mmacosx-version-min=12.3", "arm64-apple-macosx12.3.0"),
        ("arm64-apple-ios17", "arm64-apple-ios17.0.0"),
        ("aarch64-elf", "aarch64-unknown-none-elf"),
        ("thumbv7em-none-eabihf", "thumbv7em-unknown-none-eabihf"),
        ("thumbv7em-none-eabihf -mfloat-abi=soft", "thumbv7em-unknown-none-eabi"),
        ("arm-none-eabi -mcpu=cortex-m0plus", "thumbv6m-unknown-none-eabi"),
        ("arm-none-eabi -mcpu=cortex-m85 -mfloat-abi=hard", "thumbv8.1m.main-unknown-none-eabihf"),
    ];
    cases.into_iter().try_for_each(|(flags, full)| check_same(full, &machine(&format!("--target={flags}"))?))
}

fn what_mcc_prints_reads_back_the_same() -> Outcome {
    triples()?.iter().try_for_each(|triple| {
        let printed = machine(&format!("--target={triple}"))?;
        check_same(&printed, &machine(&format!("--target={printed}"))?)
    })
}

fn a_link_names_its_target() -> Outcome {
    let scratch = Scratch::new()?;
    let named = |name: &str, flags: &str| -> Outcome<String> {
        symlink(MCC, scratch.join(name))?;
        Ok(tool(scratch.join(name))
            .words(flags)
            .arg("-dumpmachine")
            .succeed()?
            .trim_end()
            .to_owned())
    };
    check_same("aarch64-unknown-linux-gnu", &named("aarch64-linux-gnu-mcc", "")?)?;
    check_same("aarch64-unknown-linux-android24", &named("aarch64-linux-android24-mcc", "")?)?;
    check_same("aarch64-unknown-none-elf", &named("arm-none-eabi-mcc", "--target=aarch64-elf")?)?;
    check_same(&machine("")?, &named("old-mcc", "")?)
}

#[rustfmt::skip]
fn impossible_machines_are_refused() -> Outcome {
    let cases = [
        ("aarch64-linux-muls", "the nearest targets are aarch64-linux-musl,"),
        ("x86_64-pc-windows-msvc", "the nearest targets are x86_64-linux-"),
        ("riscv64-linux-gnu", "the nearest targets are"),
        ("aarch64_be-linux-gnu", "the nearest targets are"),
        ("armv7r-none-eabi", "the nearest targets are"),
        ("arm64-apple-ios17-simulator", "the nearest targets are"),
        ("aarch64-linux-gnu7", "the nearest targets are aarch64-linux-gnu,"),
        ("x86_64-linux-gnu -mcpu=cortex-a76", "add --target=aarch64-linux-gnu"),
        ("aarch64-linux-gnu -mcpu=cortex-m4", "add --target=arm-none-eabi"),
        ("aarch64-linux-gnu -mfloat-abi=soft", "unsupported option '-mfloat-abi=soft'"),
        ("aarch64-linux-gnu -mmacosx-version-min=12", "unsupported option"),
        ("armv7a-linux-androideabi -mfloat-abi=hard", "has no -mfloat-abi=hard"),
        ("arm-none-eabi -mcpu=cortex-m3 -mfloat-abi=hard", "needs a floating-point unit"),
        ("arm-none-eabi -mcpu=cortex-m4 -marm", "runs only Thumb code"),
        ("arm-none-eabi -mcpu=cortex-m0 -munaligned-access", "has no unaligned accesses"),
        ("arm-none-eabi -mcpu=cortex-m0 -march=armv7-m", "is armv6-m, but -march says"),
        ("arm-none-eabi -march=armv7-a+mclass -mthumb", "both the A and the M profile"),
        ("thumbv7em-none-eabihf -mfpu=neon", "has no 'neon'"),
        ("thumbv7em-none-eabihf -march=armv7e-m+mve", "has no 'mve'"),
    ];
    cases.into_iter().try_for_each(|(flags, reason)| {
        check_mentions(&mcc().words(&format!("--target={flags} -dumpmachine")).fail()?, reason)
    })
}
